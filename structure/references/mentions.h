// Whether text that cannot be parsed, such as a script, seems to name something.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "base/regex.h"

namespace vc::structure {

class Mention {
 public:
  explicit Mention(std::string_view name);

  // As whole words: in its own case anywhere, and in any case at the start of a string or link.
  bool is_in(std::string_view text) const;

 private:
  std::string name_;
  std::string folded_;
};

// Text from a query that may be a regular expression, bare or as /pattern/flags.
class PossiblePattern {
 public:
  explicit PossiblePattern(std::string_view text);

  // Whether it would find one and not the other. True also if it takes too long to tell.
  bool tells_apart(std::string_view a, std::string_view b) const;

 private:
  std::optional<Regex> regex_;
  RegexBudget budget_{limits::kRegexTimePerNote, limits::kRegexTimePerNote};
};

}  // namespace vc::structure
