#include "notes/links/link_encoding.h"

#include <fmt/format.h>

#include <vector>

#include "base/text/codec.h"
#include "base/text/strings.h"

namespace vc::notes {
namespace {

bool is_control_byte(char byte) {
  return static_cast<unsigned char>(byte) < ' ' || byte == '\x7F';
}

std::vector<bool> unbalanced_parentheses(std::string_view text) {
  std::vector<bool> unbalanced(text.size());
  std::vector<std::size_t> open;
  for (std::size_t at = 0; at < text.size(); ++at) {
    if (text[at] == '(') open.push_back(at);
    if (text[at] != ')') continue;
    unbalanced[at] = open.empty();
    if (!open.empty()) open.pop_back();
  }
  for (const std::size_t at : open) unbalanced[at] = true;
  return unbalanced;
}

bool reads_as_percent_escape(std::string_view text) {
  return text.size() >= 3 && text[0] == '%' && hex_digit_value(text[1]) >= 0 &&
         hex_digit_value(text[2]) >= 0;
}

std::string encode_address(Address address, std::string_view text, std::string_view reserved) {
  const bool angled = address == Address::angled;
  const std::size_t last_semicolon = text.rfind(';');
  const std::vector<bool> unbalanced = unbalanced_parentheses(text);
  std::string encoded;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const char byte = text[at];
    const bool may_open_entity =
        byte == '&' && last_semicolon != std::string_view::npos && at < last_semicolon;
    const bool misread = may_open_entity ||
                         (address == Address::html && contains("\"'?", text.substr(at, 1))) ||
                         (angled ? reads_as_percent_escape(text.substr(at))
                                 : byte == ' ' || byte == '%' || unbalanced[at]);
    if (misread || is_control_byte(byte) || reserved.find(byte) != std::string_view::npos) {
      encoded += fmt::format("%{:02X}", static_cast<unsigned char>(byte));
    } else {
      encoded += byte;
    }
  }
  return encoded;
}

}  // namespace

std::optional<std::string> spell_in_wikilink(std::string_view path) {
  if (path.find_first_of("#|\r\n") != std::string_view::npos || contains(path, "[[") ||
      contains(path, "]]") || trim(path) != path || path.starts_with('[') || path.ends_with(']') ||
      path.ends_with('\\')) {
    return std::nullopt;
  }
  return std::string(path);
}

std::string encode_link_path(Address address, std::string_view path) {
  // A colon would make the start of the path a URL's scheme, and a bar would end a table's cell.
  return encode_address(address, path, "<>\\|`#:");
}

std::string encode_link_subpath(Address address, std::string_view subpath) {
  return encode_address(address, subpath, "<>\\|`");
}

}  // namespace vc::notes
