#include "src/tools/view/text_view.h"

#include <algorithm>
#include <optional>

#include "base/json.h"
#include "base/text/shorten.h"
#include "base/text/unicode.h"
#include "notes/parse/note.h"
#include "src/tools/view/word_diff.h"

namespace vc::tools {
namespace {

constexpr std::size_t kBytesForARow =
    100;  // beside its text; this also bounds what a page lays out

// Keeps the ends of a long unchanged run that touch a change.
std::string shortened_run(std::string_view text, bool keeps_start, bool keeps_end) {
  constexpr std::size_t kKeptBytes = 240;
  if (text.size() <= 3 * kKeptBytes) return std::string(text);
  std::string shown(keeps_start ? first_bytes(text, kKeptBytes) : "");
  shown += " … ";
  return shown.append(keeps_end ? text.substr(first_bytes(text, text.size() - kKeptBytes).size())
                                : "");
}

// Takes its size from `room`, and ends where that does.
Json row_view(const DiffRow& row, std::size_t& room) {
  const auto sign = [](DiffMark mark) { return std::string(1, static_cast<char>(mark)); };
  Json runs = Json::array();
  for (const DiffRun& run : row.runs) {
    const bool is_last = &run == &row.runs.back();
    const std::string text = run.mark == DiffMark::kept
                                 ? shortened_run(run.text, !runs.empty() || is_last, !is_last)
                                 : std::string(first_characters(run.text, room));
    room -= std::min(room, text.size() + 10);
    runs.push_back(Json::array({sign(run.mark), text}));
    if (room == 0) break;
  }
  room -= std::min(room, kBytesForARow / 2);
  return {{"mark", sign(row.mark)}, {"line", row.line}, {"runs", std::move(runs)}};
}

std::string_view section_at(const notes::Note& note, std::string_view text, std::size_t offset) {
  constexpr std::size_t kMostCharacters = 120;
  const auto headings = note.headings();
  const auto next = std::ranges::partition_point(
      headings, [&](const notes::Heading& heading) { return heading.range.end <= offset; });
  if (next == headings.begin()) return {};
  return first_characters(std::prev(next)->text.of(text), kMostCharacters);
}

}  // namespace

void add_text_view(Json& file, std::string_view before, std::string_view after,
                   const TextViewOptions& options) {
  const WordDiff diff =
      diff_by_words(before, after, {options.context_lines, options.most_bytes / kBytesForARow});
  if (diff.hunks.empty()) return;
  const notes::Note note = notes::Note::scan(options.is_note ? after : std::string_view());
  std::size_t room = options.most_bytes;
  Json hunks = Json::array();
  for (const DiffHunk& hunk : diff.hunks) {
    if (room == 0) break;
    Json rows = Json::array();
    for (const DiffRow& row : hunk.rows) {
      if (room > 0) rows.push_back(row_view(row, room));
    }
    hunks.push_back({{"section", section_at(note, after, hunk.offset)}, {"rows", std::move(rows)}});
  }
  file["hunks"] = std::move(hunks);
  if (diff.is_cut || room == 0) file["cut"] = true;
}

}  // namespace vc::tools
