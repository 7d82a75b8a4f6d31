// What the search modes share.
//
// Each mode hands its hits, in order, to a function that says whether it wants another. Only the
// hits that are taken are worked out in full, so a page costs little however many files match.
#pragma once

#include <cstddef>
#include <functional>
#include <optional>
#include <string>
#include <string_view>

#include "base/progress.h"
#include "base/result.h"
#include "notes/index/view.h"
#include "vault/reader.h"

namespace vc::notes {

// Hits are ordered by falling rank, then by path. A page goes on from the last hit of the page
// before rather than from a count, so that editing the notes on one page skips none on the next.
struct HitPlace {
  double rank = 0;
  std::string path;

  bool comes_before(double other_rank, std::string_view other_path) const {
    return rank != other_rank ? rank > other_rank : path < other_path;
  }
};

struct Search {
  const IndexView& index;
  const vault::VaultReader& files;
  const Progress& progress;
  std::optional<HitPlace> after;

  bool is_still_to_come(double rank, std::string_view path) const {
    return !after || after->comes_before(rank, path);
  }
};

struct Excerpting {
  std::size_t context_length = 100;  // in UTF-16 units, to each side of a match
  std::size_t matches_per_hit = 10;
};

struct SearchOutcome {
  std::size_t total = 0;         // on all pages
  std::optional<HitPlace> next;  // the last hit taken, if more follow
};

template <typename Hit>
using TakeHit = std::function<bool(Hit&&)>;

// `search_key` names the search, so that a cursor from another one is refused.
std::string encode_cursor(const HitPlace& place, std::string_view search_key);
Result<HitPlace> decode_cursor(std::string_view cursor, std::string_view search_key);

// `limit_exceeded` for a query that is longer than anyone would mean.
Result<void> check_query_size(std::string_view query);

// Calls `body(item, worker)` on all cores, with progress. Stops at a cancellation or an error.
Result<void> search_in_parallel(
    const Search& search, std::size_t count,
    const std::function<Result<void>(std::size_t item, std::size_t worker)>& body);

// Case counts, and the Unicode form does not.
bool has_path_prefix(std::string_view path, std::string_view prefix);

}  // namespace vc::notes
