#include "notes/search/query/query_search.h"

#include <algorithm>

#include "base/limits.h"
#include "base/parallel.h"
#include "base/text/paths.h"
#include "base/text/unicode.h"
#include "notes/search/excerpts.h"
#include "notes/search/query/estimate.h"
#include "notes/search/query/matcher.h"

namespace vc::notes {
namespace {

constexpr std::size_t kContextBytesInPage = 8 * limits::kMiB;

struct QueryCandidate {
  const IndexedFile* file;  // null once it has proved not to match
  double rank;              // an upper bound until the file has been read
  bool certain;             // that it matches
  bool was_read = false;
};

double rank_by_matches(bool in_name, std::size_t matches) {
  constexpr double kAboveAnyCount = 0x1p40;
  return (in_name ? kAboveAnyCount : 0) + static_cast<double>(matches);
}

bool ranks_lower(const QueryCandidate& a, const QueryCandidate& b) {
  return a.rank != b.rank ? a.rank < b.rank : a.file->path > b.file->path;
}

bool asks_for_a_name(const Query& query) {
  if (query.kind == QueryKind::negation) return false;
  return query.target == QueryTarget::name || query.target == QueryTarget::path ||
         std::ranges::any_of(query.children, asks_for_a_name);
}

std::vector<QueryCandidate> query_candidates(const Snapshot& snapshot, const Estimates& estimates,
                                             const Query& query, std::string_view path_prefix) {
  const bool takes_attachments = query.beyond_notes && asks_for_a_name(query);
  const auto is_searched = [&](FileType type) {
    if (type == FileType::attachment || type == FileType::base) return takes_attachments;
    return type == FileType::note || query.beyond_notes;
  };
  std::vector<QueryCandidate> candidates;
  const auto consider = [&](const IndexedFile& file, Estimate estimate) {
    if (estimate.verdict == Verdict::no || file.hidden || file.excluded ||
        !has_path_prefix(file.path, path_prefix) || !is_searched(file.type)) {
      return;
    }
    // Without a bound it has to be read in any case, which is best done side by side.
    const bool certain =
        estimate.verdict == Verdict::yes && estimate.matches != Estimate::kUnbounded;
    candidates.push_back({&file, rank_by_matches(estimate.in_name, estimate.matches), certain});
  };
  if (estimates.of_the_rest.verdict == Verdict::no) {
    for (const auto& [id, estimate] : estimates.listed) consider(snapshot.file(id), estimate);
  } else {
    snapshot.for_each_file(
        [&](FileId id, const IndexedFile& file) { consider(file, estimates.of(id)); });
  }
  return candidates;
}

Result<void> read_candidate(Matcher& matcher, const Query& query, QueryCandidate& candidate) {
  VC_TRY(const bool holds, matcher.match(query, *candidate.file));
  candidate.rank = rank_by_matches(!matcher.matches().in_name.empty(), matcher.matches().size());
  candidate.was_read = true;
  if (!holds) candidate.file = nullptr;
  return {};
}

// Reads those that may not match, and those that may have been on an earlier page.
Result<void> settle_doubts(const Search& search, const Query& query, const RegexBudget& budget,
                           std::vector<QueryCandidate>& candidates) {
  std::vector<QueryCandidate*> doubtful;
  for (QueryCandidate& candidate : candidates) {
    const bool rank_in_doubt =
        candidate.rank > 0 && !search.is_still_to_come(candidate.rank, candidate.file->path);
    if (!candidate.certain || rank_in_doubt) doubtful.push_back(&candidate);
  }
  std::vector<Matcher> matchers(worker_count(), Matcher(search.files, budget));
  VC_CHECK(search_in_parallel(search, doubtful.size(), [&](std::size_t item, std::size_t worker) {
    return read_candidate(matchers[worker], query, *doubtful[item]);
  }));
  std::erase_if(candidates, [](const QueryCandidate& each) { return each.file == nullptr; });
  return {};
}

// Makes hits, and keeps count of the context that they take up.
class QueryHitMaker {
 public:
  explicit QueryHitMaker(const Excerpting& excerpting) : excerpting_(excerpting) {}

  Result<QueryHit> make(const IndexedFile& file, const Matcher& matcher) {
    QueryHit hit{.path = file.path, .total_matches = matcher.matches().size()};
    const std::string_view name = base_name(file.path);
    VC_CHECK(add(hit, name, matcher.matches().in_name, name.size()));
    VC_CHECK(add(hit, matcher.text(), matcher.matches().in_text, excerpting_.context_length));
    return hit;
  }

 private:
  Result<void> add(QueryHit& hit, std::string_view text, const std::vector<Range>& ranges,
                   std::size_t context_length) {
    Utf16Offsets offsets(text);
    for (const Range range : ranges) {
      if (hit.matches.size() >= excerpting_.matches_per_hit) break;
      const Range context = with_context(text, range, {context_length});
      if ((context_bytes_ += context.size()) > kContextBytesInPage) return too_much_context();
      const Range in_file{offsets.of(range.begin), offsets.of(range.end)};
      const std::size_t lead = count_utf16_units(Range{context.begin, range.begin}.of(text));
      hit.matches.push_back(
          {to_valid_utf8(context.of(text)), in_file, {lead, lead + in_file.size()}});
    }
    return {};
  }

  Error too_much_context() const {
    return Error(Errc::context_length_too_large, "This page would hold over 8 MiB of context.",
                 "Lower contextLength or maxMatchesPerHit, or read the note itself.")
        .with("contextLength", static_cast<std::int64_t>(excerpting_.context_length));
  }

  const Excerpting& excerpting_;
  std::size_t context_bytes_ = 0;
};

}  // namespace

Result<SearchOutcome> search_by_query(const Search& search, const Query& query,
                                      std::string_view path_prefix, const Excerpting& excerpting,
                                      const TakeHit<QueryHit>& take) {
  const RegexBudget budget;
  VC_TRY(const Estimates estimates, estimate_query(search, query, budget));
  std::vector<QueryCandidate> heap =
      query_candidates(search.index.snapshot(), estimates, query, path_prefix);
  VC_CHECK(settle_doubts(search, query, budget, heap));
  SearchOutcome outcome{.total = heap.size()};
  std::erase_if(heap, [&](const QueryCandidate& candidate) {
    return !search.is_still_to_come(candidate.rank, candidate.file->path);
  });

  // The index's count is never too low, so the best candidate, if reading confirms its count, is
  // the best hit. Otherwise it goes back with its true one.
  Matcher matcher(search.files, budget);
  QueryHitMaker maker(excerpting);
  std::ranges::make_heap(heap, ranks_lower);
  while (!heap.empty()) {
    VC_CHECK(search.progress.check());
    std::ranges::pop_heap(heap, ranks_lower);
    const QueryCandidate expected = heap.back();
    VC_CHECK(read_candidate(matcher, query, heap.back()));
    if (heap.back().file != nullptr && !expected.was_read && heap.back().rank < expected.rank) {
      std::ranges::push_heap(heap, ranks_lower);
      continue;
    }
    const bool changed_since_indexed = heap.back().file == nullptr;
    heap.pop_back();
    if (changed_since_indexed) {
      --outcome.total;
      continue;
    }
    VC_TRY(QueryHit hit, maker.make(*expected.file, matcher));
    if (take(std::move(hit))) continue;
    if (!heap.empty()) outcome.next = {expected.rank, std::string(expected.file->path)};
    break;
  }
  return outcome;
}

Result<IndexedFiles> files_meeting(const Search& search, const Query& query) {
  const RegexBudget budget;
  VC_TRY(const Estimates estimates, estimate_query(search, query, budget));
  std::vector<QueryCandidate> candidates =
      query_candidates(search.index.snapshot(), estimates, query, "");
  VC_CHECK(settle_doubts(search, query, budget, candidates));
  IndexedFiles files;
  files.reserve(candidates.size());
  for (const QueryCandidate& candidate : candidates) files.push_back(candidate.file);
  std::ranges::sort(files, {}, &IndexedFile::path);
  return files;
}

}  // namespace vc::notes
