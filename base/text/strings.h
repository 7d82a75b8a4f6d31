#pragma once

// Byte-level helpers. Whatever depends on Unicode is in unicode.h.

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace vc {

constexpr bool is_digit(char c) {
  return c >= '0' && c <= '9';
}
constexpr bool is_ascii_letter(char c) {
  return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z');
}
constexpr bool is_ascii_alnum(char c) {
  return is_digit(c) || is_ascii_letter(c);
}
constexpr bool is_space_or_tab(char c) {
  return c == ' ' || c == '\t';
}
constexpr bool is_ascii_space(char c) {
  return c == ' ' || (c >= '\t' && c <= '\r');
}
constexpr char ascii_lower(char c) {
  return c >= 'A' && c <= 'Z' ? static_cast<char>(c + 32) : c;
}

std::string ascii_lower(std::string_view text);
bool equals_ignoring_ascii_case(std::string_view a, std::string_view b);
bool ends_with_ignoring_ascii_case(std::string_view text, std::string_view suffix);
inline bool contains(std::string_view text, std::string_view part) {
  return text.find(part) != std::string_view::npos;
}

// These remove ASCII whitespace, line breaks included.
std::string_view trim_start(std::string_view text);
std::string_view trim_end(std::string_view text);
std::string_view trim(std::string_view text);

// Keeps empty parts: "a,,b" gives three, and "" gives one.
std::vector<std::string_view> split(std::string_view text, std::string_view separator);
// The runs between ASCII whitespace.
std::vector<std::string_view> split_words(std::string_view text);
// Each line with its line feed, if it has one.
std::vector<std::string_view> split_lines(std::string_view text);

template <typename Parts>
std::string join(const Parts& parts, std::string_view separator) {
  std::string joined;
  bool first = true;
  for (const auto& part : parts) {
    if (!first) joined += separator;
    joined += part;
    first = false;
  }
  return joined;
}

std::string replace_all(std::string_view text, std::string_view from, std::string_view to);

// The whole of `text` as a decimal integer.
std::optional<std::int64_t> parse_integer(std::string_view text);

// "1 link", "2 links".
std::string counted(std::size_t count, std::string_view noun);

// `content` with each of its line breaks written as `line_break`.
std::string with_line_breaks(std::string_view content, std::string_view line_break);

}  // namespace vc
