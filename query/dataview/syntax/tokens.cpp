#include "query/dataview/syntax/tokens.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <limits>

#include "base/text/strings.h"
#include "base/text/unicode.h"
#include "notes/parse/characters.h"
#include "notes/parse/inline_fields.h"

namespace vc::query::dataview {
namespace {

std::size_t run_size(std::string_view text, bool (*accepts)(char32_t)) {
  std::size_t size = 0;
  while (size < text.size()) {
    const Utf8Char next = decode_utf8(text, size);
    if (!accepts(next.code_point)) break;
    size += next.size;
  }
  return size;
}

bool is_tag_character(char32_t c) {
  if (c < 0x80) return is_ascii_alnum(static_cast<char>(c)) || c == '_' || c == '-' || c == '/';
  const bool is_punctuation = (c >= 0x2000 && c <= 0x206F) || (c >= 0x2E00 && c <= 0x2E7F);
  return !is_punctuation && !is_unicode_space(c);
}

}  // namespace

std::size_t space_size(std::string_view text) {
  return run_size(text, is_unicode_space);
}

std::size_t name_size(std::string_view text) {
  if (text.empty() || is_digit(text[0]) || text[0] == '_' || text[0] == '-') return 0;
  return run_size(text, notes::is_field_name_character);
}

std::size_t number_size(std::string_view text) {
  const std::size_t sign = text.starts_with('-') ? 1 : 0;
  const std::size_t whole = notes::chars::skip(text, sign, is_digit);
  if (whole == sign) return 0;
  if (notes::chars::peek(text, whole) != '.') return whole;
  const std::size_t end = notes::chars::skip(text, whole + 1, is_digit);
  return end > whole + 1 ? end : whole;
}

std::size_t string_size(std::string_view text) {
  if (!text.starts_with('"')) return 0;
  for (std::size_t at = 1; at < text.size(); ++at) {
    if (text[at] == '"') return at + 1;
    if (text[at] == '\\') ++at;
  }
  return 0;
}

std::size_t link_size(std::string_view text) {
  const std::size_t bang = text.starts_with('!') ? 1 : 0;
  if (!text.substr(bang).starts_with("[[")) return 0;
  const std::size_t end = text.find_first_of("[]", bang + 2);
  return end != std::string_view::npos && text.substr(end).starts_with("]]") ? end + 2 : 0;
}

std::size_t tag_size(std::string_view text) {
  return text.starts_with('#') ? 1 + run_size(text.substr(1), is_tag_character) : 0;
}

double number_in(std::string_view token) {
  double number = 0;
  if (std::from_chars(token.data(), token.data() + token.size(), number).ec == std::errc()) {
    return number;
  }
  const bool is_tiny = token.find_first_of("123456789") > token.find('.');
  return is_tiny ? 0 : (token.starts_with('-') ? -1 : 1) * std::numeric_limits<double>::infinity();
}

std::string string_in(std::string_view token) {
  std::string text;
  for (std::size_t at = 1; at + 1 < token.size(); ++at) {
    // Any other backslash stays, so that a regex needs no doubling.
    if (token[at] == '\\' && (token[at + 1] == '"' || token[at + 1] == '\\')) ++at;
    text += token[at];
  }
  return text;
}

std::string string_token(std::string_view text) {
  return '"' + replace_all(replace_all(text, "\\", "\\\\"), "\"", "\\\"") + '"';
}

bool is_reserved_word(std::string_view word) {
  constexpr std::array<std::string_view, 5> kReserved = {"from", "where", "limit", "group",
                                                         "flatten"};
  return std::ranges::any_of(kReserved, [&](std::string_view reserved) {
    return equals_ignoring_ascii_case(word, reserved);
  });
}

std::string twin_of(std::string_view key) {
  std::string twin;
  bool in_space = false;
  for (std::size_t at = 0; at < key.size();) {
    const Utf8Char next = decode_utf8(key, at);
    const bool is_space = is_unicode_space(next.code_point);
    if (is_space && !in_space) twin += '-';
    if (notes::is_field_name_character(next.code_point)) twin += key.substr(at, next.size);
    in_space = is_space;
    at += next.size;
  }
  return to_lower(twin);
}

}  // namespace vc::query::dataview
