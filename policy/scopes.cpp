#include "policy/scopes.h"

#include <fmt/format.h>

#include "base/text/strings.h"
#include "base/text/unicode.h"
#include "policy/names.h"

namespace vc::policy {

Result<std::vector<std::string>> parse_prefixes(std::string_view list) {
  std::vector<std::string> prefixes;
  for (const std::string_view part : split(list, ",")) {
    const std::string_view prefix = trim(part);
    if (prefix.empty()) continue;
    auto cleaned = clean_path(prefix);
    if (!cleaned || prefix.starts_with('/') || prefix.starts_with('\\')) {
      return Error(
          Errc::invalid_arguments, fmt::format("{} is not a path within the vault.", quote(prefix)),
          "Give folders relative to the vault's root, with no leading slash, '.' or '..'.");
    }
    if (prefix.starts_with("~/") || contains(prefix, "*")) {
      return Error(
          Errc::invalid_arguments, fmt::format("{} would match nothing.", quote(prefix)),
          "Name a folder from the vault's root, without '~' or '*'. It covers all below it.");
    }
    prefixes.push_back(*std::move(cleaned));
  }
  if (prefixes.empty() && !trim(list).empty()) {
    return Error(Errc::invalid_arguments, fmt::format("{} names no folder.", quote(list)),
                 "Name at least one folder, or leave the setting out.");
  }
  return prefixes;
}

}  // namespace vc::policy
