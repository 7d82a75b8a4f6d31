#include "notes/search/ranked/ranked_search.h"

#include <algorithm>

#include "base/parallel.h"
#include "notes/search/query/estimate.h"
#include "notes/search/query/matcher.h"
#include "notes/search/ranked/highlighter.h"
#include "notes/search/ranked/scoring.h"

namespace vc::notes {
namespace {

Result<void> keep_matching(const Search& search, const Query& filter,
                           std::vector<ScoredFile>& files) {
  if (filter.children.empty() || files.empty()) return {};
  const RegexBudget budget;
  VC_TRY(const Estimates estimates, estimate_query(search, filter, budget));
  constexpr float kRejected = -1;
  std::vector<ScoredFile*> doubtful;
  for (ScoredFile& file : files) {
    const Verdict verdict = estimates.of(file.id).verdict;
    if (verdict == Verdict::no) file.score = kRejected;
    if (verdict == Verdict::maybe) doubtful.push_back(&file);
  }
  std::vector<Matcher> matchers(worker_count(), Matcher(search.files, budget));
  VC_CHECK(search_in_parallel(
      search, doubtful.size(), [&](std::size_t item, std::size_t worker) -> Result<void> {
        const IndexedFile& file = search.index.snapshot().file(doubtful[item]->id);
        VC_TRY(const bool holds, matchers[worker].match(filter, file));
        if (!holds) doubtful[item]->score = kRejected;
        return {};
      }));
  std::erase_if(files, [](ScoredFile file) { return file.score == kRejected; });
  return {};
}

}  // namespace

Result<SearchOutcome> search_by_relevance(const Search& search, std::string_view source,
                                          const Excerpting& excerpting,
                                          const TakeHit<RankedHit>& take) {
  constexpr std::ptrdiff_t kSortedAtOnce = 64;
  const Snapshot& snapshot = search.index.snapshot();
  const RankedQuery query = parse_ranked_query(source);
  VC_TRY(Scores scores, score_files(search, query));
  std::vector<ScoredFile>& files = scores.files;
  VC_CHECK(keep_matching(search, query.filter, files));

  SearchOutcome outcome{.total = files.size()};
  if (search.after) {
    std::erase_if(files, [&](ScoredFile file) {
      return !search.is_still_to_come(file.score, snapshot.file(file.id).path);
    });
  }
  const auto ranks_higher = [&](ScoredFile a, ScoredFile b) {
    return a.score != b.score ? a.score > b.score
                              : snapshot.file(a.id).path < snapshot.file(b.id).path;
  };
  Highlighter highlighter(search.files, query, scores.corrections, excerpting);
  for (auto next = files.begin(), sorted = next; next != files.end(); ++next) {
    if (next == sorted) {
      sorted += std::min(kSortedAtOnce, files.end() - next);
      std::partial_sort(next, sorted, files.end(), ranks_higher);
    }
    const IndexedFile& file = snapshot.file(next->id);
    if (take(highlighter.hit(file, next->score))) continue;
    if (next + 1 != files.end()) outcome.next = {next->score, std::string(file.path)};
    break;
  }
  return outcome;
}

}  // namespace vc::notes
