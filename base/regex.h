#pragma once

#include <chrono>
#include <cstddef>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/limits.h"
#include "base/result.h"
#include "base/text/splice.h"

namespace vc {

// The time that one call may spend matching. Each text gets its own share, within the call's.
class RegexBudget {
 public:
  using Clock = std::chrono::steady_clock;

  explicit RegexBudget(Clock::duration per_text = limits::kRegexTimePerNote,
                       Clock::duration per_call = limits::kRegexTimePerCall)
      : per_text_(per_text), call_ends_(Clock::now() + per_call) {}

  Clock::time_point deadline_for_next_text() const {
    return std::min(Clock::now() + per_text_, call_ends_);
  }

 private:
  Clock::duration per_text_;
  Clock::time_point call_ends_;
};

struct RegexOptions {
  bool ignore_case = false;
  bool multiline = false;   // ^ and $ also match at line breaks
  bool whole_word = false;  // a word boundary, in any script, at both ends
};

struct RegexMatch {
  Range range;
  std::vector<std::optional<Range>> groups;  // from group 1 on
};

// An ECMAScript pattern that cannot run past its budget: it then fails with `regex_unsafe`.
// Invalid UTF-8 in a text matches nothing. Copies are cheap, and threads may share one.
class Regex {
 public:
  // `regex_invalid` says where the pattern is wrong.
  static Result<Regex> compile(std::string_view pattern, RegexOptions options = {});
  // Also refuses, as `regex_unsafe`, a pattern that is too long or repeats a repeated group.
  static Result<Regex> compile_guarded(std::string_view pattern, std::size_t max_characters,
                                       RegexOptions options = {});
  // A pattern that matches just `text`.
  static std::string escape(std::string_view text);

  Result<bool> test(std::string_view text, const RegexBudget& budget) const;
  // Visits the matches in order, as a global search does, until `visit` returns false.
  Result<void> for_each_match(std::string_view text, const RegexBudget& budget,
                              const std::function<bool(const RegexMatch&)>& visit) const;
  // `replacement` with its $$, $&, $`, $', $n and $<name> filled in.
  std::string expand(std::string_view replacement, std::string_view text,
                     const RegexMatch& match) const;

 private:
  struct Compiled;
  explicit Regex(std::shared_ptr<const Compiled> compiled) : compiled_(std::move(compiled)) {}

  std::shared_ptr<const Compiled> compiled_;
};

}  // namespace vc
