#include "base/text/strings.h"

#include <fmt/core.h>

#include <algorithm>

#include "base/text/numbers.h"

namespace vc {

std::string ascii_lower(std::string_view text) {
  std::string lower(text);
  for (char& c : lower) c = ascii_lower(c);
  return lower;
}

bool equals_ignoring_ascii_case(std::string_view a, std::string_view b) {
  return std::ranges::equal(a, b, [](char x, char y) { return ascii_lower(x) == ascii_lower(y); });
}

bool ends_with_ignoring_ascii_case(std::string_view text, std::string_view suffix) {
  return text.size() >= suffix.size() &&
         equals_ignoring_ascii_case(text.substr(text.size() - suffix.size()), suffix);
}

std::string_view trim_start(std::string_view text) {
  while (!text.empty() && is_ascii_space(text.front())) text.remove_prefix(1);
  return text;
}

std::string_view trim_end(std::string_view text) {
  while (!text.empty() && is_ascii_space(text.back())) text.remove_suffix(1);
  return text;
}

std::string_view trim(std::string_view text) {
  return trim_end(trim_start(text));
}

std::vector<std::string_view> split(std::string_view text, std::string_view separator) {
  std::vector<std::string_view> parts;
  while (!separator.empty()) {
    const std::size_t at = text.find(separator);
    if (at == std::string_view::npos) break;
    parts.push_back(text.substr(0, at));
    text.remove_prefix(at + separator.size());
  }
  parts.push_back(text);
  return parts;
}

std::vector<std::string_view> split_words(std::string_view text) {
  std::vector<std::string_view> words;
  for (text = trim_start(text); !text.empty(); text = trim_start(text)) {
    words.emplace_back(text.begin(), std::ranges::find_if(text, is_ascii_space));
    text.remove_prefix(words.back().size());
  }
  return words;
}

std::vector<std::string_view> split_lines(std::string_view text) {
  std::vector<std::string_view> lines;
  std::size_t feed = text.find('\n');
  std::size_t carriage_return = text.find('\r');
  for (std::size_t at = 0; at < text.size(); at += lines.back().size()) {
    if (feed < at) feed = text.find('\n', at);
    if (carriage_return < at) carriage_return = text.find('\r', at);
    const std::size_t last = carriage_return < feed - 1 && feed > 0 ? carriage_return : feed;
    lines.push_back(text.substr(at, std::min(last, text.size() - 1) + 1 - at));
  }
  return lines;
}

std::string replace_all(std::string_view text, std::string_view from, std::string_view to) {
  return join(split(text, from), to);
}

std::optional<std::int64_t> parse_integer(std::string_view text) {
  return parse_number<std::int64_t>(text);
}

std::string counted(std::size_t count, std::string_view noun) {
  return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

std::string with_line_breaks(std::string_view content, std::string_view line_break) {
  std::string converted = replace_all(content, "\r\n", "\n");
  std::ranges::replace(converted, '\r', '\n');
  return line_break == "\n" ? converted : replace_all(converted, "\n", line_break);
}

}  // namespace vc
