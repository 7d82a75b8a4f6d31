// A query of the `omnisearch` mode, taken apart. Any text is one: it has no syntax errors.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "notes/index/store/segment.h"
#include "notes/search/query/query.h"

namespace vc::notes {

struct RankedTerm {
  std::string text;  // folded for search
  Field field = Field::word;
  bool exact = false;  // not to be completed or corrected

  bool operator==(const RankedTerm&) const = default;
};

struct RankedQuery {
  std::vector<RankedTerm> terms;        // a hit has them all
  std::vector<std::string> unwanted;    // whole words
  std::vector<std::string> extensions;  // with the dot; none means notes
  Query filter;                         // phrases and paths, wanted and unwanted
};

// Words, "phrases", path:part and ext:type; a '-' before any of them turns it round.
RankedQuery parse_ranked_query(std::string_view source);

}  // namespace vc::notes
