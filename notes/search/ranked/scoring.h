// BM25, with more for a term in a file's name, aliases or headings.
#pragma once

#include <set>
#include <string_view>
#include <vector>

#include "notes/index/store/snapshot.h"
#include "notes/search/ranked/ranked_query.h"
#include "notes/search/search.h"

namespace vc::notes {

struct ScoredFile {
  FileId id;
  float score;
};

struct Scores {
  std::vector<ScoredFile> files;           // by rising id
  std::set<std::string_view> corrections;  // the vault's words that stood in for mistyped ones
};

// The files of the right type that have every term and no unwanted word. The query's filter is
// not applied. Scores depend on the vault alone, not on how its index came about.
Result<Scores> score_files(const Search& search, const RankedQuery& query);

}  // namespace vc::notes
