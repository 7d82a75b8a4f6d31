// Byte classes and small scans that the Markdown and YAML readers share.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstring>
#include <string_view>

#include "base/text/splice.h"
#include "base/text/strings.h"
#include "base/text/unicode.h"
#include "platform/memory.h"

namespace vc::notes::chars {

constexpr bool is_line_break(char c) {
  return c == '\n' || c == '\r';
}
constexpr bool is_beyond_ascii(char c) {
  return static_cast<unsigned char>(c) >= 0x80;
}
constexpr bool is_punctuation(char c) {
  return c > ' ' && c < 0x7F && !is_ascii_alnum(c);
}
constexpr bool is_block_id_character(char c) {
  return is_ascii_alnum(c) || c == '-' || c == '_';
}

// The byte at `at`, or NUL past the end.
constexpr char peek(std::string_view text, std::size_t at) {
  return at < text.size() ? text[at] : '\0';
}

constexpr std::string_view slice(std::string_view text, Range range) {
  return text.substr(range.begin, range.end - range.begin);
}

// The first position from `at` whose byte fails `test`, or the end of the text.
template <typename Test>
constexpr std::size_t skip(std::string_view text, std::size_t at, Test test) {
  while (at < text.size() && test(text[at])) ++at;
  return at;
}

// Moves `end` back over bytes that pass `test`, but not past `floor`.
template <typename Test>
constexpr std::size_t skip_back(std::string_view text, std::size_t floor, std::size_t end,
                                Test test) {
  while (end > floor && test(text[end - 1])) --end;
  return end;
}

constexpr std::size_t skip_run(std::string_view text, std::size_t at, char repeated) {
  return skip(text, at, [repeated](char c) { return c == repeated; });
}

constexpr Range trim_range(std::string_view text, Range range) {
  const std::size_t begin = skip(text.substr(0, range.end), range.begin, is_ascii_space);
  return {begin, skip_back(text, begin, range.end, is_ascii_space)};
}

// A line ends in LF, CRLF or a lone CR.
constexpr bool ends_in_line_break(std::string_view text) {
  return !text.empty() && is_line_break(text.back());
}

// Where the line holding `at` begins.
constexpr std::size_t line_begin(std::string_view text, std::size_t at) {
  at = std::min(at, text.size());
  if (at > 0 && text[at - 1] == '\r' && peek(text, at) == '\n') --at;
  return skip_back(text, 0, at, [](char c) { return !is_line_break(c); });
}

// Where the line after the one holding `at` begins, or the end of the text.
constexpr std::size_t next_line(std::string_view text, std::size_t at) {
  // By windows, or a text without line feeds would be read to its end for each line.
  constexpr std::size_t kWindow = 256;
  for (; at < text.size(); at += kWindow) {
    const std::string_view window = text.substr(at, kWindow);
    const std::size_t feed = window.find('\n');
    const std::size_t end = std::min(feed, window.substr(0, feed).find('\r'));
    if (end == std::string_view::npos) continue;
    return at + end + (text.substr(at + end).starts_with("\r\n") ? 2 : 1);
  }
  return text.size();
}

constexpr std::size_t count_line_breaks(std::string_view text) {
  std::size_t lines = 0;
  for (std::size_t at = 0; at < text.size(); at = next_line(text, at)) ++lines;
  return lines == 0 || ends_in_line_break(text) ? lines : lines - 1;
}

// Moves `end` back over one line break, but not past `floor`.
constexpr std::size_t before_line_break(std::string_view text, std::size_t floor, std::size_t end) {
  if (end > floor && text[end - 1] == '\n') --end;
  if (end > floor && text[end - 1] == '\r') --end;
  return end;
}

// Where the line holding `at` ends, before its line break.
constexpr std::size_t line_end(std::string_view text, std::size_t at) {
  return before_line_break(text, at, next_line(text, at));
}

// How the first line ends; LF if it does not.
constexpr std::string_view line_break_of(std::string_view text) {
  const std::string_view first = text.substr(0, next_line(text, 0));
  if (first.ends_with("\r\n")) return "\r\n";
  return first.ends_with('\r') ? "\r" : "\n";
}

constexpr std::size_t bom_size(std::string_view text) {
  return text.starts_with(kByteOrderMark) ? kByteOrderMark.size() : 0;
}

using platform::find_linear;

// Finds a fixed string from positions that never decrease, reading each byte once however often
// it is asked. This is what keeps a text full of unclosed openers linear.
class ForwardFinder {
 public:
  constexpr explicit ForwardFinder(std::string_view needle) : needle_(needle) {}

  constexpr std::size_t find(std::string_view text, std::size_t from) {
    if (!searched_ || found_ < from) found_ = text.find(needle_, from);
    searched_ = true;
    return found_;
  }

 private:
  std::string_view needle_;
  std::size_t found_ = 0;
  bool searched_ = false;
};

}  // namespace vc::notes::chars
