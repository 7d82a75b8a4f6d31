#include "vault/journal/merge.h"

#include <algorithm>
#include <vector>

#include "base/diff.h"
#include "base/text/strings.h"
#include "base/text/unicode.h"
#include "vault/journal/line_comparison.h"

namespace vc::vault {
namespace {

// Words, line breaks, and single characters of any other kind.
std::vector<std::string_view> merge_tokens(std::string_view text) {
  const auto is_word_at = [&](std::size_t offset) {
    return is_word_character(decode_utf8(text, offset).code_point);
  };
  std::vector<std::string_view> tokens;
  for (std::size_t begin = 0, end = 0; begin < text.size(); begin = end) {
    const bool is_word = is_word_at(begin);
    do {
      end += text.substr(end).starts_with("\r\n") ? 2 : decode_utf8(text, end).size;
    } while (is_word && end < text.size() && is_word_at(end));
    tokens.push_back(text.substr(begin, end - begin));
  }
  return tokens;
}

// One splice for each run of changed lines, without the words that both sides start and end with.
// Within that, lines that only changed in place are split further, word by word.
std::vector<Splice> word_splices(const LineComparison& comparison) {
  const std::string_view from = comparison.from();
  std::vector<Splice> splices;
  for (const Splice& lines : comparison.splices()) {
    const std::string_view old_text = lines.range.of(from);
    const auto old_tokens = merge_tokens(old_text);
    const auto new_tokens = merge_tokens(lines.text);
    std::vector<LineChange> changes = diff_lines(old_tokens, new_tokens);
    if (changes.empty()) continue;
    if (std::ranges::count(old_text, '\n') != std::ranges::count(lines.text, '\n')) {
      changes = {{{changes.front().before.begin, changes.back().before.end},
                  {changes.front().after.begin, changes.back().after.end}}};
    }
    const std::size_t first = splices.size();
    for (const LineChange& change : changes) {
      const Range cut = bytes_of_pieces(old_text, old_tokens, change.before);
      Splice next{
          {lines.range.begin + cut.begin, lines.range.begin + cut.end},
          std::string(bytes_of_pieces(lines.text, new_tokens, change.after).of(lines.text))};
      // A rewritten phrase is one change, though its old and new words share their spaces.
      const Range gap{splices.size() > first ? splices.back().range.end : 0, next.range.begin};
      if (splices.size() > first && trim(gap.of(from)).empty() && !contains(gap.of(from), "\n")) {
        splices.back().text.append(gap.of(from)).append(next.text);
        splices.back().range.end = next.range.end;
      } else {
        splices.push_back(std::move(next));
      }
    }
  }
  return splices;
}

// Splices that merely meet are independent, unless both insert and so have no known order.
bool splices_collide(Range a, Range b) {
  return (a.begin < b.end && b.begin < a.end) || a == b;
}

// Words added to the edge of a line that the other side takes out would land on its neighbour.
bool grafts_onto_other_line(const Splice& added, const Splice& cut, std::string_view from) {
  const auto starts_line = [](std::string_view text) {
    return text.starts_with('\n') || text.starts_with("\r\n");
  };
  const std::string_view gone = cut.range.of(from);
  if (!added.range.empty() || !contains(gone, "\n")) return false;
  if (added.range.begin == cut.range.begin)
    return !starts_line(gone) && !added.text.ends_with('\n');
  return added.range.begin == cut.range.end && !gone.ends_with('\n') && !starts_line(added.text);
}

std::optional<std::string> merge_leaning(LineComparison& one, LineComparison& other, Lean way) {
  one.lean(way);
  other.lean(way);
  if (one.orphans_lines_of(other) || other.orphans_lines_of(one)) return std::nullopt;
  std::vector<Splice> splices = word_splices(one);
  std::ranges::move(word_splices(other), std::back_inserter(splices));
  std::ranges::sort(splices, {},
                    [](const Splice& s) { return std::pair(s.range.begin, s.range.end); });
  const auto collision = std::ranges::adjacent_find(splices, [&](const Splice& a, const Splice& b) {
    return splices_collide(a.range, b.range) || grafts_onto_other_line(a, b, one.from()) ||
           grafts_onto_other_line(b, a, one.from());
  });
  if (collision != splices.end()) return std::nullopt;
  return spliced(one.from(), std::move(splices));
}

}  // namespace

std::optional<std::string> revert_edit(std::string_view before, std::string_view after,
                                       std::string_view current) {
  if (current == after) return std::string(before);
  if (contains(after, std::string_view("\0", 1))) return std::nullopt;  // not text

  // The answer must not depend on which of two equal lines a change is taken to mean.
  LineComparison reverse(after, before);
  LineComparison later(after, current);
  std::optional<std::string> merged = merge_leaning(reverse, later, Lean::up);
  return merged == merge_leaning(reverse, later, Lean::down) ? merged : std::nullopt;
}

}  // namespace vc::vault
