#include "src/tools/view/word_diff.h"

#include <algorithm>
#include <optional>

#include "base/diff.h"
#include "base/limits.h"
#include "base/text/strings.h"
#include "base/text/unicode.h"
#include "notes/index/words/characters.h"

namespace vc::tools {
namespace {

using Pieces = std::vector<std::string_view>;

Pieces lines_without_breaks(std::string_view text) {
  Pieces lines;
  for (std::size_t at = 0; at < text.size();) {
    const std::size_t end = std::min(text.find_first_of("\r\n", at), text.size());
    lines.push_back(text.substr(at, end - at));
    at = end + (text.substr(end).starts_with("\r\n") ? 2 : 1);
  }
  return lines;
}

// What a browser would draw wrongly if it stood apart from the character before.
bool clings_to_previous(char32_t code_point, char32_t previous) {
  constexpr char32_t kJoiner = 0x200D;
  const bool is_skin_tone = code_point >= 0x1F3FB && code_point <= 0x1F3FF;
  const notes::CharacterRule& rule = notes::character_rule(code_point);
  const bool is_accent = rule.folded_size == 0 && is_word_character(code_point);
  return code_point == kJoiner || previous == kJoiner || is_skin_tone || is_accent ||
         rule.joins_previous;
}

// Words, and every other character alone: so also each one of a script that has no spaces.
Pieces words_and_signs(std::string_view line) {
  Pieces pieces;
  char32_t previous = 0;
  bool is_in_word = false;
  for (std::size_t at = 0; at < line.size();) {
    const auto [code_point, size] = decode_utf8(line, at);
    const bool is_word =
        notes::character_rule(code_point).character_class == notes::CharacterClass::word;
    if (at > 0 && ((is_word && is_in_word) || clings_to_previous(code_point, previous))) {
      pieces.back() = {pieces.back().data(), pieces.back().size() + size};
    } else {
      pieces.push_back(line.substr(at, size));
      is_in_word = is_word;
    }
    previous = code_point;
    at += size;
  }
  return pieces;
}

std::size_t inked_bytes(std::string_view text) {
  return text.size() - static_cast<std::size_t>(std::ranges::count_if(text, is_space_or_tab));
}

// The parts of two lines that lie between the words with which both start and end.
LineChange differing_middles(std::string_view before, std::string_view after) {
  const auto is_sign = [](char byte) { return is_ascii({&byte, 1}) && !is_ascii_alnum(byte); };
  const std::size_t shorter = std::min(before.size(), after.size());
  std::size_t head = 0;
  while (head < shorter && before[head] == after[head]) ++head;
  while (head > 0 && !is_sign(before[head - 1])) --head;
  std::size_t tail = 0;
  while (head + tail < shorter &&
         before[before.size() - 1 - tail] == after[after.size() - 1 - tail]) {
    ++tail;
  }
  while (tail > 0 && !is_sign(before[before.size() - tail])) --tail;
  return {{head, before.size() - tail}, {head, after.size() - tail}};
}

// Nothing if the two have too little in common to be read as one line.
std::optional<std::vector<DiffRun>> runs_between(std::string_view before, std::string_view after) {
  if (before.empty() || after.empty()) return std::nullopt;
  const LineChange middles = differing_middles(before, after);
  if (middles.before.size() + middles.after.size() > limits::kMiB) return std::nullopt;
  // These are views of the lines, so their offsets count from the lines' starts.
  const std::string_view old_text = before.substr(0, middles.before.end);
  const std::string_view new_text = after.substr(0, middles.after.end);
  const Pieces old_words = words_and_signs(middles.before.of(before));
  const Pieces new_words = words_and_signs(middles.after.of(after));
  std::vector<LineChange> changes;  // in bytes
  std::size_t kept = inked_bytes(before);
  for (const LineChange& change : diff_lines(old_words, new_words)) {
    const LineChange bytes{bytes_of_pieces(old_text, old_words, change.before),
                           bytes_of_pieces(new_text, new_words, change.after)};
    kept -= inked_bytes(bytes.before.of(before));
    // A rewritten phrase reads better whole than cut up by the spaces that happen to stay.
    if (!changes.empty() &&
        trim(Range{changes.back().before.end, bytes.before.begin}.of(before)).empty()) {
      changes.back().before.end = bytes.before.end;
      changes.back().after.end = bytes.after.end;
    } else {
      changes.push_back(bytes);
    }
  }
  const std::size_t shorter = std::min(inked_bytes(before), inked_bytes(after));
  const std::size_t longer = std::max(inked_bytes(before), inked_bytes(after));
  if (kept * 2 < shorter && kept * 3 < longer) return std::nullopt;

  std::vector<DiffRun> runs;
  const auto add = [&](DiffMark mark, std::string_view text) {
    if (!text.empty()) runs.push_back({mark, text});
  };
  std::size_t at = 0;
  for (const LineChange& change : changes) {
    add(DiffMark::kept, Range{at, change.before.begin}.of(before));
    add(DiffMark::removed, change.before.of(before));
    add(DiffMark::added, change.after.of(after));
    at = change.before.end;
  }
  add(DiffMark::kept, before.substr(at));
  return runs;
}

std::size_t changed_bytes(const std::vector<DiffRun>& runs) {
  std::size_t bytes = 0;
  for (const DiffRun& run : runs) bytes += run.mark == DiffMark::kept ? 0 : run.text.size();
  return bytes;
}

class WordDiffer {
 public:
  WordDiffer(std::string_view before, std::string_view after, const WordDiffOptions& options)
      : after_(after),
        old_lines_(lines_without_breaks(before)),
        new_lines_(lines_without_breaks(after)),
        options_(options) {}

  WordDiff run() && {
    const std::size_t context = options_.context_lines;
    std::size_t shown = 0;  // of the later text's lines
    for (const LineChange& change : diff_lines(old_lines_, new_lines_)) {
      const bool opens_hunk = diff_.hunks.empty() || change.after.begin - shown > 2 * context;
      if (opens_hunk) {
        if (!diff_.hunks.empty()) add_lines(DiffMark::kept, {shown, shown + context});
        if (is_full()) break;
        diff_.hunks.push_back({bytes_of_pieces(after_, new_lines_, change.after).begin});
        shown = change.after.begin - std::min(context, change.after.begin);
      }
      add_lines(DiffMark::kept, {shown, change.after.begin});
      add_change(change);
      shown = change.after.end;
    }
    if (!diff_.hunks.empty()) {
      add_lines(DiffMark::kept, {shown, std::min(shown + context, new_lines_.size())});
    }
    return std::move(diff_);
  }

 private:
  // Asked only when there is more to add.
  bool is_full() { return diff_.is_cut = rows_ >= options_.most_rows; }

  void add_row(DiffRow row) {
    if (is_full()) return;
    diff_.hunks.back().rows.push_back(std::move(row));
    ++rows_;
  }

  void add_lines(DiffMark mark, Range numbers) {
    const Pieces& lines = mark == DiffMark::removed ? old_lines_ : new_lines_;
    for (std::size_t line = numbers.begin; line < numbers.end && !diff_.is_cut; ++line) {
      add_row({mark, line + 1, {{mark, lines[line]}}});
    }
  }

  // Pairs each earlier line with the most alike of the next few later ones.
  void add_change(const LineChange& change) {
    constexpr std::size_t kLookAhead = 6;
    std::size_t old_shown = change.before.begin;
    std::size_t new_shown = change.after.begin;
    for (std::size_t line = old_shown; line < change.before.end; ++line) {
      if (rows_ + (line - old_shown) >= options_.most_rows) break;
      std::optional<DiffRow> best;
      const std::size_t last = std::min(new_shown + kLookAhead, change.after.end);
      for (std::size_t other = new_shown; other < last; ++other) {
        auto runs = runs_between(old_lines_[line], new_lines_[other]);
        if (runs && (!best || changed_bytes(*runs) < changed_bytes(best->runs))) {
          best = DiffRow{DiffMark::edited, other + 1, *std::move(runs)};
        }
      }
      if (!best || fits_next_line_better(line + 1, change, *best)) continue;
      add_lines(DiffMark::removed, {old_shown, line});
      add_lines(DiffMark::added, {new_shown, best->line - 1});
      old_shown = line + 1;
      new_shown = best->line;
      add_row(*std::move(best));
    }
    add_lines(DiffMark::removed, {old_shown, change.before.end});
    add_lines(DiffMark::added, {new_shown, change.after.end});
  }

  // Only while there are earlier lines to spare, or a list of similar lines would slip by one.
  bool fits_next_line_better(std::size_t next, const LineChange& change, const DiffRow& row) const {
    if (change.before.end - next <= change.after.end - row.line) return false;
    const auto runs = runs_between(old_lines_[next], new_lines_[row.line - 1]);
    return runs && changed_bytes(*runs) < changed_bytes(row.runs);
  }

  std::string_view after_;
  Pieces old_lines_;
  Pieces new_lines_;
  WordDiffOptions options_;
  WordDiff diff_;
  std::size_t rows_ = 0;
};

}  // namespace

WordDiff diff_by_words(std::string_view before, std::string_view after,
                       const WordDiffOptions& options) {
  return WordDiffer(before, after, options).run();
}

}  // namespace vc::tools
