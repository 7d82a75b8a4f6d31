// The `jsonlogic` mode: the notes for which a rule gives something, in path order.
#pragma once

#include <string_view>

#include "base/json_fwd.h"
#include "notes/search/search.h"

namespace vc::notes {

struct LogicHit {
  std::string_view path;
  const Json& result;
};

// The rule sees path, content, frontmatter, tags, stat, links, backlinks and unresolvedLinks.
// A note is read only if the rule gets as far as asking for its content or frontmatter.
Result<SearchOutcome> search_by_logic(const Search& search, const Json& rule,
                                      const TakeHit<LogicHit>& take);

}  // namespace vc::notes
