#include "drawing/mermaid/cursor.h"

#include <fmt/format.h>

#include <algorithm>

#include "base/text/strings.h"
#include "base/text/unicode.h"

namespace vc::drawing::mermaid {

std::string_view Cursor::line_so_far() const {
  const std::string_view before = text_.substr(0, offset_);
  return before.substr(before.rfind('\n') + 1);
}

std::size_t Cursor::column() const {
  return count_characters(line_so_far()) + 1;
}

std::size_t Cursor::indentation() const {
  std::size_t width = 0;
  for (const char byte : line_so_far()) {
    if (!is_utf8_continuation(byte)) width += byte == '\t' ? 4 - (width % 4) : 1;
  }
  return width;
}

Cursor Cursor::at(std::string_view part) const {
  Cursor there = *this;
  there.take(static_cast<std::size_t>(part.data() - rest().data()));
  return there;
}

std::string_view Cursor::take(std::size_t count) {
  const std::string_view taken = rest().substr(0, count);
  offset_ += taken.size();
  line_ += std::ranges::count(taken, '\n');
  return taken;
}

bool Cursor::skip(std::string_view expected) {
  if (!sees(expected)) return false;
  take(expected.size());
  return true;
}

bool Cursor::skip_keyword(std::string_view keyword) {
  const char after = peek(keyword.size());
  if (!equals_ignoring_ascii_case(rest().substr(0, keyword.size()), keyword) ||
      !(after == ';' || after == '\0' ||
        is_unicode_space(decode_utf8(rest(), keyword.size()).code_point))) {
    return false;
  }
  take(keyword.size());
  skip_spaces();
  return true;
}

std::string_view Cursor::take_line(std::string_view stops) {
  const std::size_t start = offset_;
  while (!at_line_end() && stops.find(peek()) == std::string_view::npos) ++offset_;
  return trim(text_.substr(start, offset_ - start));
}

std::string_view Cursor::take_text(std::string_view stops) {
  return trim(take_while(
      [&](char byte) { return byte != '\n' && stops.find(byte) == std::string_view::npos; }));
}

std::string_view Cursor::take_word() {
  const std::string_view word =
      take_while([](char byte) { return !is_ascii_space(byte) && byte != ';'; });
  skip_spaces();
  return word;
}

Result<std::string_view> Cursor::take_enclosed(std::string_view open, std::string_view close) {
  const std::size_t end = rest().find(close, open.size());
  if (end == std::string_view::npos) {
    return error(fmt::format("This {} is never closed.", open),
                 fmt::format("End it with {}.", close));
  }
  return take(end + close.size()).substr(open.size(), end - open.size());
}

void Cursor::skip_spaces() {
  while (!at_end() && peek() != '\n') {
    const Utf8Char next = decode_utf8(text_, offset_);
    if (!is_unicode_space(next.code_point)) return;
    offset_ += next.size;
  }
}

void Cursor::skip_blank() {
  for (skip_spaces(); !at_end() && at_line_end(); skip_spaces()) {
    if (sees("%%{")) {
      const std::size_t end = rest().find("%%", 2);
      if (end != std::string_view::npos && rest()[end - 1] == '}') {
        take(end + 2);
        continue;
      }
    }
    take_while([](char byte) { return byte != '\n'; });
    take(1);
  }
}

Error Cursor::error(std::string_view problem, std::string remedy) const {
  return Error(Errc::mermaid_invalid,
               fmt::format("Mermaid, line {}, column {}: {}", line_, column(), problem),
               std::move(remedy))
      .with("line", static_cast<std::int64_t>(line_))
      .with("column", static_cast<std::int64_t>(column()));
}

Error Cursor::expected(std::string_view wanted, std::string remedy) const {
  const std::string found = at_line_end() ? "the end of the line"
                                          : quote(first_characters(Cursor(*this).take_line(), 24));
  return error(fmt::format("Expected {}, but found {}.", wanted, found), std::move(remedy));
}

}  // namespace vc::drawing::mermaid
