#include "policy/names.h"

#include <fmt/format.h>

#include <algorithm>

#include "base/text/paths.h"
#include "base/text/strings.h"
#include "base/text/unicode.h"
#include "policy/windows_names.h"

namespace vc::policy {
namespace {

constexpr std::size_t kLongestPath = 4000;
constexpr std::size_t kLongestName = 255;

Error traversal_error(std::string_view path, std::string_view fault) {
  return Error(Errc::path_traversal, fmt::format("The path {} {}.", quote(path), fault),
               "Give a path from the vault's root, such as \"Projects/Plan.md\".")
      .with("path", std::string(path));
}

// "C:", "C:/x" and "C:x", but not a name such as "Q: what next.md".
bool starts_with_drive(std::string_view name) {
  return name.size() >= 2 && is_ascii_letter(name[0]) && name[1] == ':' &&
         (name.size() == 2 || name[2] != ' ');
}

bool has_control_character(std::string_view name) {
  for (std::size_t offset = 0; offset < name.size();) {
    const Utf8Char character = decode_utf8(name, offset);
    const char32_t code = character.code_point;
    if (code < 0x20 || (code >= 0x7F && code <= 0x9F)) return true;
    offset += character.size;
  }
  return false;
}

std::string new_name_fault(std::string_view name) {
  if (name.empty()) return "is empty";
  if (name.size() > kLongestName) return "is longer than 255 bytes";
  if (!is_valid_utf8(name)) return "is not valid UTF-8";
  if (has_control_character(name)) return "has a control character";
  if (const auto at = name.find_first_of("*\"\\<>:|?#^[]"); at != std::string_view::npos) {
    return fmt::format("has the character {}", name[at]);
  }
  if (contains(name, "%%")) return "has %%";
  if (name.starts_with('.')) return "starts with a dot";
  if (name.ends_with('.') || name.ends_with(' ')) return "ends with a dot or a space";
  if (is_windows_device(name)) return "is that of a device on Windows";
  return {};
}

}  // namespace

Result<std::string> clean_path(std::string_view untrusted) {
  if (untrusted.size() > kLongestPath) {
    return Error(Errc::invalid_path, "The path is longer than 4,000 bytes.", "Use a shorter path.");
  }
  if (untrusted.find('\0') != std::string_view::npos) {
    return traversal_error(untrusted, "has a NUL character");
  }
  std::string path;
  for (std::size_t begin = 0; begin < untrusted.size();) {
    const std::size_t end = std::min(untrusted.find_first_of("/\\", begin), untrusted.size());
    const std::string_view name = untrusted.substr(begin, end - begin);
    begin = end + 1;
    if (name.empty()) continue;
    if (name == "." || name == "..") return traversal_error(untrusted, "has a '.' or '..' segment");
    if (path.empty() && starts_with_drive(name)) {
      return traversal_error(untrusted, "starts with a drive letter");
    }
    if (!path.empty()) path += '/';
    path += name;
  }
  return path;
}

std::string normal_name(std::string_view name) {
  if (is_ascii(name)) return std::string(name);
  return replace_all(replace_all(to_nfc(name), "\u00A0", " "), "\u202F", " ");
}

std::string name_key(std::string_view name) {
  return is_ascii(name) ? ascii_lower(name) : fold_case(normal_name(name));
}

bool is_hidden_path(std::string_view path) {
  return path.starts_with('.') || contains(path, "/.");
}

Result<void> check_new_name(std::string_view path) {
  const std::string fault = new_name_fault(file_name(path));
  if (fault.empty()) return {};
  return Error(Errc::invalid_path, fmt::format("The name {} {}.", quote(file_name(path)), fault),
               "Choose a name without * \" \\ < > : | ? # ^ [ ] or %%, that does not start with a "
               "dot or end with a dot or space, and is not CON, PRN, AUX, NUL, COM1 or the like.")
      .with("path", std::string(path));
}

}  // namespace vc::policy
