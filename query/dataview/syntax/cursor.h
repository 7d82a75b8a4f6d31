// A place in a query's text, for the two parsers.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

#include "base/result.h"
#include "query/dataview/syntax/tree.h"

namespace vc::query::dataview {

// A `take` that succeeds also passes the space before what it takes; one that fails moves nothing.
class Cursor {
 public:
  explicit Cursor(std::string_view text) : text_(text) {}

  std::size_t at() const { return at_; }
  void move_to(std::size_t at) { at_ = at; }
  std::string_view rest() const { return text_.substr(at_); }
  std::string_view since(std::size_t begin) const { return text_.substr(begin, at_ - begin); }
  // What follows the space, if any.
  std::string_view ahead() const;

  void skip_space();
  void skip_space_and_comments();
  std::string_view take_bytes(std::size_t count);
  bool take(std::string_view symbol);
  // A whole word, in any case.
  bool take_word(std::string_view word);
  // `and`, `or`, `&` or `|`.
  std::optional<Operator> take_junction();

  // Says what is wanted here and what stands here instead. A slip that is common at this kind of
  // text is named in place of `fix`.
  Error unexpected(std::string_view wanted, std::string fix) const;
  Error error_at(std::size_t at, std::string_view cause, std::string fix) const;

 private:
  std::string_view text_;
  std::size_t at_ = 0;
};

}  // namespace vc::query::dataview
