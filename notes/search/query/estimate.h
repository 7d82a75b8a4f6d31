// What the index alone can tell of how each file meets a query.
#pragma once

#include <cstdint>
#include <limits>
#include <string_view>
#include <utility>
#include <vector>

#include "notes/index/store/snapshot.h"
#include "notes/search/query/query.h"
#include "notes/search/search.h"

namespace vc::notes {

enum class Verdict : std::uint8_t { no, maybe, yes };

struct Estimate {
  static constexpr std::uint32_t kUnbounded = std::numeric_limits<std::uint32_t>::max();

  Verdict verdict = Verdict::no;
  // Upper bounds: the file, once read, may show fewer matches, and none in its name.
  bool in_name = false;
  std::uint32_t matches = 0;

  bool operator==(const Estimate&) const = default;
};

struct Estimates {
  std::vector<std::pair<FileId, Estimate>> listed;  // by rising id
  Estimate of_the_rest;

  Estimate of(FileId file) const;
};

// The files whose base name or text may hold `folded`, a text folded for search. For a single word,
// or one or two characters of an unspaced script, the answer is certain.
Estimates estimate_substring(const Snapshot& snapshot, std::string_view folded);

// Reads no file.
Result<Estimates> estimate_query(const Search& search, const Query& query,
                                 const RegexBudget& budget);

}  // namespace vc::notes
