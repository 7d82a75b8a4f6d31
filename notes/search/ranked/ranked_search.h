// The `omnisearch` mode: the most relevant files first.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "notes/search/search.h"

namespace vc::notes {

struct RankedHit {
  struct Match {
    std::string text;
    std::int64_t offset = 0;  // in UTF-16 units
  };

  std::string path;
  std::string basename;
  double score = 0;
  std::vector<std::string> found_words;
  std::vector<Match> matches;
  std::string excerpt;  // plain text with <mark> round the matches
};

Result<SearchOutcome> search_by_relevance(const Search& search, std::string_view source,
                                          const Excerpting& excerpting,
                                          const TakeHit<RankedHit>& take);

}  // namespace vc::notes
