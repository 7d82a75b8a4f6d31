#include "src/profiles/relative_path.h"

#include <fmt/core.h>

#include "base/text/strings.h"
#include "base/text/unicode.h"
#include "policy/names.h"

namespace vc::profiles {

Result<std::string> strictly_relative(std::string_view given) {
  constexpr std::string_view kRemedy =
      "Give a path from the root of the notes, such as Projects/Plan.md.";
  const std::string path = replace_all(trim(given), "\\", "/");
  if (path.empty())
    return Error(Errc::invalid_arguments, "The path is empty.", std::string(kRemedy));
  if (path.starts_with('/') || (path.size() > 1 && is_ascii_letter(path[0]) && path[1] == ':')) {
    return Error(Errc::path_traversal, fmt::format("The path {} is absolute.", quote(given)),
                 std::string(kRemedy));
  }
  std::vector<std::string_view> segments = split(path, "/");
  std::erase(segments, ".");
  return policy::clean_path(join(segments, "/"));
}

}  // namespace vc::profiles
