#include "src/tools/search/searched_index.h"

#include <algorithm>

#include "notes/index/index.h"
#include "notes/search/query/query_search.h"
#include "notes/search/ranked/ranked_query.h"

namespace vc::tools {

Result<SearchedIndex> index_for_omnisearch(const Call& call, std::string_view query) {
  const std::vector<std::string> suffixes = notes::parse_ranked_query(query).extensions;
  const auto is_extracted = [](const std::string& suffix) {
    return notes::format_of(suffix).extraction != notes::Extraction::none;
  };
  if (std::ranges::none_of(suffixes, is_extracted)) {
    VC_TRY(notes::IndexView index, call.index());
    return SearchedIndex{std::move(index), {}};
  }
  const auto includes = [&](const notes::IndexedFile& file) {
    return std::ranges::any_of(suffixes, [&](const auto& end) { return file.key.ends_with(end); });
  };
  return call.whole_index().documents().view({includes, true}, call.progress());
}

Result<SearchedIndex> index_for_question(const Call& call, std::string_view path_prefix) {
  const auto includes = [&](const notes::IndexedFile& file) {
    return notes::has_path_prefix(file.path, path_prefix);
  };
  return call.whole_index().documents().view({includes, false}, call.progress());
}

}  // namespace vc::tools
