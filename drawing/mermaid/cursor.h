// A place in Mermaid text.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include "base/result.h"

namespace vc::drawing::mermaid {

// Cheap to copy, so that a parser can look ahead or remember where something began.
class Cursor {
 public:
  explicit Cursor(std::string_view text) : text_(text) {}

  std::string_view rest() const { return text_.substr(offset_); }
  bool at_end() const { return offset_ == text_.size(); }
  // '\0' past the end.
  char peek(std::size_t ahead = 0) const { return ahead < rest().size() ? rest()[ahead] : '\0'; }
  bool sees(std::string_view expected) const { return rest().starts_with(expected); }
  // At the end of a line, or at a comment.
  bool at_line_end() const { return at_end() || peek() == '\n' || sees("%%"); }
  std::size_t line() const { return line_; }
  std::size_t column() const;
  // The width of what precedes it on its line, with tabs to every fourth column.
  std::size_t indentation() const;

  // Where `part` begins, which lies in rest().
  Cursor at(std::string_view part) const;

  std::string_view take(std::size_t count);
  bool skip(std::string_view expected);
  // A whole word and the spaces after it, ignoring case.
  bool skip_keyword(std::string_view keyword);
  template <typename Predicate>
  std::string_view take_while(const Predicate& wanted) {
    std::size_t count = 0;
    while (count < rest().size() && wanted(peek(count))) ++count;
    return take(count);
  }
  // Up to the end of the line, a comment or one of `stops`, trimmed.
  std::string_view take_line(std::string_view stops = {});
  // The same for text, in which Mermaid sees no comments.
  std::string_view take_text(std::string_view stops = {});
  // Up to the next space.
  std::string_view take_word();
  // What lies between `open`, which is next, and `close`.
  Result<std::string_view> take_enclosed(std::string_view open, std::string_view close);

  // Spaces within the line, no-break spaces included.
  void skip_spaces();
  // Also line breaks, comments and directives.
  void skip_blank();

  // `mermaid_invalid`, at this line and column.
  Error error(std::string_view problem, std::string remedy) const;
  // "Expected `wanted`, but found …".
  Error expected(std::string_view wanted, std::string remedy) const;

 private:
  std::string_view line_so_far() const;

  std::string_view text_;
  std::size_t offset_ = 0;
  std::size_t line_ = 1;
};

}  // namespace vc::drawing::mermaid
