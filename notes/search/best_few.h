// The best few of many candidates, when the index gives only an upper bound on each one's rank.
#pragma once

#include <algorithm>
#include <cstddef>
#include <vector>

#include "notes/search/search.h"

namespace vc::notes {

// `settle(candidate)` reads the file and lowers the candidate's `rank` to the true one; 0 drops
// it. It runs on several threads, and only until no unread candidate can beat those found.
// `comes_first` orders by falling rank before anything else.
template <typename Candidate, typename ComesFirst, typename Settle>
Result<std::vector<Candidate>> best_few(const Search& search, std::vector<Candidate> waiting,
                                        std::size_t limit, ComesFirst comes_first, Settle settle) {
  const auto comes_later = [&](const Candidate& a, const Candidate& b) {
    return comes_first(b, a);
  };
  // Ties are slow to break, so the many candidates of the lowest rank wait until they are needed.
  std::vector<Candidate> lowest;
  if (!waiting.empty()) {
    const auto least = std::ranges::min(waiting, {}, &Candidate::rank).rank;
    const auto last = std::ranges::partition(
        waiting, [&](const Candidate& candidate) { return candidate.rank > least; });
    lowest.assign(last.begin(), last.end());
    waiting.erase(last.begin(), last.end());
  }
  std::make_heap(waiting.begin(), waiting.end(), comes_later);
  std::vector<Candidate> best;
  const auto next_could_enter = [&](std::size_t found) {
    if (waiting.empty() && !lowest.empty() &&
        (found < limit || lowest.front().rank >= best[limit - 1].rank)) {
      waiting.swap(lowest);
      std::make_heap(waiting.begin(), waiting.end(), comes_later);
    }
    return !waiting.empty() && (found < limit || comes_first(waiting.front(), best[limit - 1]));
  };
  for (std::size_t turn = limit; limit > 0 && next_could_enter(best.size()); turn *= 2) {
    const std::size_t found = best.size();
    while (best.size() < found + turn && next_could_enter(found)) {
      std::pop_heap(waiting.begin(), waiting.end(), comes_later);
      best.push_back(std::move(waiting.back()));
      waiting.pop_back();
    }
    VC_CHECK(search_in_parallel(search, best.size() - found, [&](std::size_t item, std::size_t) {
      settle(best[found + item]);
      return Result<void>();
    }));
    std::erase_if(best, [](const Candidate& candidate) { return candidate.rank == 0; });
    std::sort(best.begin(), best.end(), comes_first);
    best.resize(std::min(best.size(), limit));
  }
  return best;
}

}  // namespace vc::notes
