// The terms of the vault that count as a term of a query: itself, its completions, or the words
// that it may be a typo of.
#pragma once

#include <string_view>
#include <vector>

#include "notes/index/store/dictionary.h"
#include "notes/index/store/snapshot.h"
#include "notes/search/ranked/ranked_query.h"

namespace vc::notes {

struct Variant {
  TermId term;
  float weight;  // 1 for the term itself
};

// Whether longer terms that start with this one count too.
bool is_completed(const RankedTerm& term);

std::vector<Variant> completions_in(const Dictionary& terms, const RankedTerm& term);

// None for a short word, a number or an exact term; one from 4 letters and two from 8.
std::size_t typos_allowed(const RankedTerm& term);

// For each part, its words that are exactly so many insertions, deletions, changes or swaps away.
std::vector<std::vector<Variant>> corrections_in(const Snapshot& snapshot, std::string_view word,
                                                 std::size_t typos);

}  // namespace vc::notes
