// The lines of a Tasks query, and the words of one line.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "base/error.h"

namespace vc::query::tasks {

// One instruction, with continued lines joined.
struct Statement {
  std::string text;
  // For each line that went into it: where it begins in `text`, and in the source.
  std::vector<std::pair<std::size_t, std::size_t>> lines;

  std::size_t source_offset(std::size_t offset) const;
};

// Without blank lines and comments.
std::vector<Statement> statements_of(std::string_view source);

// What is wrong at some byte of a statement. The caller knows where that is in the source.
Error mistake(std::size_t offset, std::string cause, std::string fix);
std::size_t offset_of(const Error& error);

// Walks a part of a statement. Keywords are in any case.
class Scanner {
 public:
  explicit Scanner(std::string_view text, std::size_t offset = 0);

  // Takes these words, if they come next and are whole.
  bool take(std::string_view words);
  // Takes them only if nothing follows.
  bool take_all(std::string_view words);

  std::string_view rest() const { return rest_; }
  std::string_view next_word() const { return rest_.substr(0, rest_.find_first_of(" \t")); }
  std::size_t offset() const { return end_ - rest_.size(); }
  bool done() const { return rest_.empty(); }

  // `what` was expected here; `choices` are what may stand there.
  Error expected(std::string_view what, const std::vector<std::string>& choices) const;

 private:
  std::string_view rest_;
  std::size_t end_;
};

}  // namespace vc::query::tasks
