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

std::string encode_destination(LinkSyntax syntax, std::string_view text,
                               std::string_view reserved) {
  if (syntax == LinkSyntax::wikilink || syntax == LinkSyntax::vault_path) return std::string(text);
  const bool angled = syntax == LinkSyntax::markdown_angled;
  const std::vector<bool> unbalanced = unbalanced_parentheses(text);
  std::string encoded;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const char byte = text[at];
    const bool misread = angled ? reads_as_percent_escape(text.substr(at))
                                : byte == ' ' || byte == '%' || unbalanced[at];
    if (misread || is_control_byte(byte) || reserved.find(byte) != std::string_view::npos) {
      encoded += fmt::format("%{:02X}", static_cast<unsigned char>(byte));
    } else {
      encoded += byte;
    }
  }
  return encoded;
}

}  // namespace

std::string encode_link_path(LinkSyntax syntax, std::string_view path) {
  // A colon would make the start of the path a URL's scheme, and a bar would end a table's cell.
  return encode_destination(syntax, path, "<>\\|`#:");
}

std::string encode_link_subpath(LinkSyntax syntax, std::string_view subpath) {
  return encode_destination(syntax, subpath, "<>\\|`");
}

std::string escape_in(LinkContainer container, std::string_view text) {
  if (container == LinkContainer::none) return std::string(text);
  if (container == LinkContainer::yaml_single_quoted) return replace_all(text, "'", "''");
  std::string escaped;
  for (const char byte : text) {
    if (is_control_byte(byte)) {
      escaped += fmt::format("\\u{:04x}", static_cast<int>(byte));
      continue;
    }
    if (byte == '"' || byte == '\\') escaped += '\\';
    escaped += byte;
  }
  return escaped;
}

}  // namespace vc::notes
