// Search and replace within one note.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/result.h"

namespace vc {
class RegexBudget;
}  // namespace vc

namespace vc::notes {

struct Replacement {
  std::string search;
  std::string replace;
  bool use_regex = false;
  bool case_sensitive = true;
  bool whole_word = false;
  bool flexible_whitespace = false;  // only without use_regex
  bool replace_all = true;
  std::optional<std::size_t> expect_count{};  // any other count is a conflict
};

enum class ReplaceScope : std::uint8_t { body, frontmatter, both };

struct ReplacementCount {
  std::size_t body = 0;
  std::size_t frontmatter = 0;
};

struct Replaced {
  std::string text;                      // the whole note
  std::vector<ReplacementCount> counts;  // one for each replacement
};

// Each replacement runs on the result of the one before. "\n" stands for the note's own line break
// on both sides, unless the search names a carriage return. Changed YAML must still be a mapping.
Result<Replaced> replace_in_text(std::string_view text, std::span<const Replacement> replacements,
                                 ReplaceScope scope, const RegexBudget& budget);

}  // namespace vc::notes
