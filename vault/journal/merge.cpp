#include "vault/journal/merge.h"

#include <algorithm>
#include <iterator>
#include <span>
#include <vector>

#include "base/diff.h"
#include "base/text/strings.h"
#include "base/text/unicode.h"
#include "vault/journal/line_comparison.h"
#include "vault/journal/sentences.h"

namespace vc::vault {
namespace {

// Words, link targets, tags, line breaks, and single characters of any other kind.
std::vector<std::string_view> merge_tokens(std::string_view text) {
  const auto is_word_at = [&](std::size_t offset) {
    return is_word_character(decode_utf8(text, offset).code_point);
  };
  std::vector<std::string_view> tokens;
  for (std::size_t begin = 0, end = 0; begin < text.size(); begin = end) {
    const bool is_word = is_word_at(begin);
    end += reference_size(text, begin);
    while (end == begin || (is_word && end < text.size() && is_word_at(end))) {
      end += text.substr(end).starts_with("\r\n") ? 2 : decode_utf8(text, end).size;
    }
    tokens.push_back(text.substr(begin, end - begin));
  }
  return tokens;
}

bool has_line_break(std::string_view text) {
  return text.find_first_of("\r\n") != std::string_view::npos;
}

struct WordChange {
  Splice splice;
  bool is_respelling = false;  // of one link or tag
  bool is_reverse = false;     // else it is of the later edit
};

// The runs of changed lines. Lines at either end that were only respelt stand alone, or their words
// might be matched with those of lines that were added beside them.
std::vector<Splice> changed_runs(const LineComparison& comparison) {
  std::vector<Splice> runs;
  for (const Splice& run : comparison.splices()) {
    const auto old_lines = split_lines(run.range.of(comparison.from()));
    const auto new_lines = split_lines(run.text);
    const auto [old_head, new_head] =
        std::ranges::mismatch(old_lines, new_lines, differs_only_in_names);
    const auto [old_tail, new_tail] =
        std::mismatch(old_lines.rbegin(), std::make_reverse_iterator(old_head), new_lines.rbegin(),
                      std::make_reverse_iterator(new_head), differs_only_in_names);
    std::size_t begin = run.range.begin;
    const auto add = [&](std::span<const std::string_view> gone,
                         std::span<const std::string_view> come) {
      const Range range{begin, begin + join(gone, "").size()};
      if (!gone.empty() || !come.empty()) runs.push_back({range, join(come, "")});
      begin = range.end;
    };
    add({old_lines.begin(), old_head}, {new_lines.begin(), new_head});
    add({old_head, old_tail.base()}, {new_head, new_tail.base()});
    add({old_tail.base(), old_lines.end()}, {new_tail.base(), new_lines.end()});
  }
  return runs;
}

// One for each run of changed lines, without the words that both sides start and end with.
// Within that, lines that only changed in place are split further, word by word.
std::vector<WordChange> word_changes(const LineComparison& comparison, bool is_reverse) {
  const std::string_view from = comparison.from();
  std::vector<WordChange> found;
  for (const Splice& lines : changed_runs(comparison)) {
    const std::string_view old_text = lines.range.of(from);
    const auto old_tokens = merge_tokens(old_text);
    const auto new_tokens = merge_tokens(lines.text);
    std::vector<LineChange> changes = diff_lines(old_tokens, new_tokens);
    const auto is_name = [](std::string_view token) {
      return token.size() > 1 && contains("[(#", token.substr(0, 1));
    };
    const auto respells = [&](const LineChange& change) {
      return change.before.size() == 1 && change.after.size() == 1 &&
             is_name(old_tokens[change.before.begin]) && is_name(new_tokens[change.after.begin]);
    };
    if (split_lines(old_text).size() != split_lines(lines.text).size() ||
        std::ranges::count(old_text, '\n') != std::ranges::count(lines.text, '\n')) {
      const auto first = std::ranges::find_if_not(changes, respells);
      const auto last = std::find_if_not(changes.rbegin(), changes.rend(), respells).base();
      if (first != changes.end()) {
        *first = {{first->before.begin, std::prev(last)->before.end},
                  {first->after.begin, std::prev(last)->after.end}};
        changes.erase(std::next(first), last);
      }
    }
    const std::size_t earlier = found.size();
    for (const LineChange& change : changes) {
      const Range cut = bytes_of_pieces(old_text, old_tokens, change.before);
      Splice next{
          {lines.range.begin + cut.begin, lines.range.begin + cut.end},
          std::string(bytes_of_pieces(lines.text, new_tokens, change.after).of(lines.text))};
      // A rewritten phrase is one change, though its old and new words share their spaces.
      if (found.size() > earlier && !found.back().is_respelling && !respells(change)) {
        Splice& phrase = found.back().splice;
        const std::string_view gap = Range{phrase.range.end, next.range.begin}.of(from);
        if (trim(gap).empty() && !has_line_break(gap)) {
          phrase.text.append(gap).append(next.text);
          phrase.range.end = next.range.end;
          continue;
        }
      }
      found.push_back({std::move(next), respells(change), is_reverse});
    }
  }
  return found;
}

// Of both sides, in the order of the text that they start from.
std::vector<WordChange> both_changes(const LineComparison& reverse, const LineComparison& later) {
  std::vector<WordChange> changes = word_changes(reverse, true);
  std::ranges::move(word_changes(later, false), std::back_inserter(changes));
  std::ranges::stable_sort(changes, {}, [](const WordChange& change) {
    return std::pair(change.splice.range.begin, change.splice.range.end);
  });
  return changes;
}

// Splices that merely meet are independent, unless both insert and so have no known order.
bool splices_collide(Range a, Range b) {
  return (a.begin < b.end && b.begin < a.end) || a == b;
}

// Words added to the edge of a line that the other side takes out would land on its neighbour.
bool grafts_onto_other_line(const Splice& added, const Splice& cut, std::string_view from) {
  const auto starts_line = [](std::string_view text) { return has_line_break(text.substr(0, 1)); };
  const auto ends_line = [](std::string_view text) {
    return text.ends_with('\n') || text.ends_with('\r');
  };
  const std::string_view gone = cut.range.of(from);
  if (!added.range.empty() || !has_line_break(gone)) return false;
  if (added.range.begin == cut.range.begin) return !starts_line(gone) && !ends_line(added.text);
  return added.range.begin == cut.range.end && !ends_line(gone) && !starts_line(added.text);
}

// Applies the changes. Where two collide, `gives_way(one, other)` says whether to drop `one`.
template <class GivesWay>
std::optional<std::string> apply_changes(std::string_view from, std::vector<WordChange> changes,
                                         GivesWay gives_way) {
  std::vector<WordChange> kept;
  for (WordChange& next : changes) {
    bool is_dropped = false;
    while (!is_dropped && !kept.empty()) {
      const Splice& last = kept.back().splice;
      if (!splices_collide(last.range, next.splice.range) &&
          !grafts_onto_other_line(last, next.splice, from) &&
          !grafts_onto_other_line(next.splice, last, from)) {
        break;
      }
      is_dropped = last == next.splice || gives_way(next, kept.back());
      if (!is_dropped && !gives_way(kept.back(), next)) return std::nullopt;
      if (!is_dropped) kept.pop_back();
    }
    if (!is_dropped) kept.push_back(std::move(next));
  }
  std::vector<Splice> splices;
  splices.reserve(kept.size());
  for (WordChange& change : kept) splices.push_back(std::move(change.splice));
  return spliced(from, std::move(splices));
}

std::optional<std::string> merge_leaning(LineComparison& reverse, LineComparison& later, Lean way,
                                         Respelt respelt) {
  reverse.lean(way);
  later.lean(way);
  if (reverse.orphans_lines_of(later) || later.orphans_lines_of(reverse)) return std::nullopt;
  std::vector<WordChange> changes = both_changes(reverse, later);
  std::erase_if(changes, [&](const WordChange& change) {
    return respelt == Respelt::keep && change.is_reverse && change.is_respelling;
  });
  // A link that was respelt since, as Obsidian does unasked, goes with the words around it.
  return apply_changes(reverse.from(), std::move(changes),
                       [&](const WordChange& one, const WordChange& other) {
                         if (!one.is_respelling) return false;
                         return one.is_reverse ? respelt != Respelt::revert : !other.is_respelling;
                       });
}

// As the editor that saved `model` in place of `saved_over` would have saved it.
std::string saved_like(std::string_view text, std::string_view saved_over, std::string_view model) {
  const auto has_only_crlf = [](std::string_view each) {
    return contains(each, "\r\n") && !contains(replace_all(each, "\r\n", ""), "\n");
  };
  std::string saved(text);
  if (contains(saved_over, "\r") && contains(model, "\n") && !contains(model, "\r")) {
    saved = with_line_breaks(saved, "\n");
  } else if (!has_only_crlf(saved_over) && has_only_crlf(model)) {
    saved = with_line_breaks(saved, "\r\n");
  }
  const bool has_mark = model.starts_with(kByteOrderMark);
  if (has_mark == saved_over.starts_with(kByteOrderMark)) return saved;
  return std::string(has_mark ? kByteOrderMark : "").append(without_bom(saved));
}

std::optional<std::string> merge_words(std::string_view before, std::string_view after,
                                       std::string_view current, Respelt respelt) {
  // The answer must not depend on which of two equal lines a change is taken to mean.
  LineComparison reverse(after, before);
  LineComparison later(after, current);
  std::optional<std::string> merged = merge_leaning(reverse, later, Lean::up, respelt);
  std::optional<std::string> other = merge_leaning(reverse, later, Lean::down, respelt);
  // Which of two blank lines it took does not matter.
  if (merged != other && (reverse.has_twin_lines() || later.has_twin_lines())) return std::nullopt;
  if (!merged) merged = std::move(other);
  if (!merged || invents_sentence(before, after, current, *merged)) return std::nullopt;
  return merged;
}

// Properties that were added since still need the block that the edit began.
std::optional<std::string> merge_note(const std::string& before, std::string_view after,
                                      std::string_view current, Respelt respelt) {
  auto merged = merge_words(before, after, current, respelt);
  const std::string fence = after.starts_with("---\r\n") ? "---\r\n" : "---\n";
  if (merged || !after.starts_with(fence) || before.starts_with(fence)) return merged;
  merged = merge_words(fence + fence + before, after, current, respelt);
  return merged && !merged->starts_with(fence + fence) ? merged : std::nullopt;
}

}  // namespace

std::optional<std::string> revert_edit(std::string_view before, std::string_view after,
                                       std::string_view current, Respelt respelt) {
  if (current == before || (current == after && respelt != Respelt::keep)) {
    return std::string(before);
  }
  if (contains(after, std::string_view("\0", 1))) return std::nullopt;  // not text

  const std::string earlier = saved_like(before, after, current);
  const std::string edited = saved_like(after, after, current);
  if (!edited.ends_with('\n') || current.ends_with('\n') || !earlier.ends_with('\n')) {
    return merge_note(earlier, edited, current, respelt);
  }
  // Whether the last line ends in a break says nothing about that line.
  const std::string_view line_break = edited.ends_with("\r\n") ? "\r\n" : "\n";
  auto merged = merge_note(earlier, edited, std::string(current).append(line_break), respelt);
  if (merged && merged->ends_with(line_break)) merged->resize(merged->size() - line_break.size());
  return merged;
}

std::string with_mending(std::string_view current, std::string_view reverted,
                         std::string_view mended) {
  if (mended == current || mended == reverted) return std::string(reverted);
  if (reverted == current) return std::string(mended);
  const auto changes =
      both_changes(LineComparison(current, reverted), LineComparison(current, mended));
  return apply_changes(current, changes,
                       [](const WordChange& one, const WordChange&) { return !one.is_reverse; })
      .value_or(std::string(reverted));
}

}  // namespace vc::vault
