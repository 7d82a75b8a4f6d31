#include "src/profiles/markdown_folder/line_search.h"

#include <algorithm>

#include "base/text/strings.h"
#include "notes/index/scan/searchable_text.h"
#include "notes/index/words/folded_text.h"
#include "notes/index/words/substring.h"
#include "notes/parse/characters.h"
#include "notes/parse/note.h"
#include "notes/search/best_few.h"
#include "notes/search/excerpts.h"
#include "notes/search/query/estimate.h"

namespace vc::profiles {
namespace {

struct LineCandidate {
  const PlainNote* note = nullptr;
  std::size_t rank = 0;  // matching lines; an upper bound until `counted`
  bool counted = false;
};

// A note that has gone since it was indexed has no lines.
std::string text_to_search(const notes::Search& search, const PlainNote& note) {
  const auto path = search.files.gate().known_for_read(note.file->path);
  std::string text = path ? read_plain_note(search.files, *path).value_or("") : "";
  if (!note.file->is_drawing) return text;
  // Blanking the scene keeps the numbers of the lines after it.
  const notes::Note drawing = notes::Note::scan(text);
  const Range scene =
      drawing.drawing() ? drawing.drawing()->scene_block.value_or(Range{}) : Range{};
  return spliced(text,
                 {{scene, std::string(notes::chars::count_line_breaks(scene.of(text)), '\n')}});
}

// Numbered from 0.
std::vector<std::size_t> matching_lines(std::string_view text, std::string_view folded_query) {
  const notes::FoldedText folded(text);
  std::vector<std::size_t> numbers;
  std::size_t line = 0;
  std::size_t line_end = notes::chars::next_line(text, 0);
  for (std::size_t at = 0;
       (at = notes::find_substring(folded.text(), folded_query, at)) != std::string::npos; ++at) {
    const Range match = folded.source({at, at + folded_query.size()});
    for (; line_end <= match.begin; ++line) line_end = notes::chars::next_line(text, line_end);
    if (match.end <= line_end && (numbers.empty() || numbers.back() != line))
      numbers.push_back(line);
  }
  return numbers;
}

// A pasted transcript or image must not use up the budget before the match is reached.
std::string shown_line(std::string_view line, std::string_view folded_query) {
  constexpr std::size_t kLongestWholeLine = 2000;
  constexpr std::size_t kKeptUnits = 200;
  if (line.size() <= kLongestWholeLine) return std::string(line);
  const notes::FoldedText folded(line);
  const std::size_t at = notes::find_substring(folded.text(), folded_query, 0);
  const bool matches = at != std::string::npos;
  const Range kept = notes::with_context(
      line, matches ? folded.source({at, at + folded_query.size()}) : Range{}, {kKeptUnits});
  if (!matches) return std::string(kept.of(line)) + "…";
  return (kept.begin > 0 ? "…" : "") + std::string(line.substr(kept.begin));
}

std::vector<LineFragment> fragments_of(std::string_view text, std::string_view folded_query) {
  constexpr std::size_t kContext = 2;
  constexpr std::size_t kLongestFragment = 15;
  constexpr std::size_t kMostFragments = 3;
  const std::vector<std::string_view> lines = split_lines(text);
  std::vector<Range> runs;
  for (const std::size_t match : matching_lines(text, folded_query)) {
    Range run{match - std::min(match, kContext), std::min(lines.size(), match + kContext + 1)};
    if (!runs.empty() && run.begin <= runs.back().end) {
      if (run.end - runs.back().begin <= kLongestFragment) runs.back().end = run.end;
      if (match < runs.back().end) continue;
      run.begin = runs.back().end;
    }
    if (runs.size() == kMostFragments) break;
    runs.push_back(run);
  }
  std::vector<LineFragment> fragments;
  for (const Range run : runs) {
    LineFragment& fragment = fragments.emplace_back(LineFragment{.first_line = run.begin + 1});
    for (std::size_t line = run.begin; line < run.end; ++line)
      fragment.lines.push_back(shown_line(trim_end(lines[line]), folded_query));
  }
  return fragments;
}

}  // namespace

Result<LineSearchResult> search_lines(const notes::Search& search, const PlainNotes& notes,
                                      std::string_view query, std::size_t limit) {
  VC_CHECK(notes::check_query_size(query));
  const std::string folded = notes::fold_for_search(query);
  if (folded.empty()) return LineSearchResult{};
  const auto count_lines = [&](LineCandidate& candidate) {
    if (std::exchange(candidate.counted, true)) return;
    candidate.rank = matching_lines(text_to_search(search, *candidate.note), folded).size();
  };

  // The number of notes is exact, so those that the index cannot decide are all read.
  const notes::Estimates estimates = notes::estimate_substring(search.index.snapshot(), folded);
  std::vector<LineCandidate> certain;
  std::vector<LineCandidate> doubtful;
  for (const auto& [id, note] : notes.all()) {
    const notes::Estimate estimate =
        note->file->is_utf8 ? estimates.of(id) : notes::Estimate{notes::Verdict::maybe};
    if (estimate.verdict == notes::Verdict::no) continue;
    (estimate.verdict == notes::Verdict::yes && !estimate.in_name ? certain : doubtful)
        .push_back({note, estimate.matches});
  }
  VC_CHECK(notes::search_in_parallel(search, doubtful.size(), [&](std::size_t item, std::size_t) {
    count_lines(doubtful[item]);
    return Result<void>();
  }));
  std::ranges::copy_if(doubtful, std::back_inserter(certain),
                       [](const LineCandidate& each) { return each.rank > 0; });

  LineSearchResult result{.matched = certain.size()};
  const auto comes_first = [](const LineCandidate& a, const LineCandidate& b) {
    return a.rank != b.rank ? a.rank > b.rank : is_newer(*a.note, *b.note);
  };
  VC_TRY(const auto best,
         notes::best_few(search, std::move(certain), limit, comes_first, count_lines));
  for (const LineCandidate& found : best) {
    result.hits.push_back({found.note, fragments_of(text_to_search(search, *found.note), folded)});
  }
  return result;
}

}  // namespace vc::profiles
