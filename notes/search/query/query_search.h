// The `text` and `query` modes: the files that meet a query, with their matches in context.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "notes/search/query/query.h"
#include "notes/search/search.h"

namespace vc::notes {

// Offsets are in UTF-16 units.
struct MatchInContext {
  std::string context;
  Range in_file;  // for a match in the base name, in that
  Range in_context;
};

struct QueryHit {
  std::string_view path;
  std::vector<MatchInContext> matches;  // those in the name first
  std::size_t total_matches = 0;
};

// Files with a match in their name come first, then those with the most matches. A query that goes
// beyond notes takes in canvases and plain drawings, and with `file:` or `path:` attachments. On a
// view of names alone, it fails if a note cannot be read.
Result<SearchOutcome> search_by_query(const Search& search, const Query& query,
                                      std::string_view path_prefix, const Excerpting& excerpting,
                                      const TakeHit<QueryHit>& take);

// The same files, in path order, and without reading those that the index is sure of.
Result<IndexedFiles> files_meeting(const Search& search, const Query& query);

}  // namespace vc::notes
