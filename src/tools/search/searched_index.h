#pragma once

// The index that a search uses, with the text of the PDFs and images that it covers.

#include <string_view>

#include "notes/documents/documents.h"
#include "src/tools/core/call.h"

namespace vc::tools {

using SearchedIndex = notes::Documents::Searchable;

// Covers those whose type the query names with `ext:`.
Result<SearchedIndex> index_for_omnisearch(const Call& call, std::string_view query);

// Covers all under the prefix.
Result<SearchedIndex> index_for_question(const Call& call, std::string_view path_prefix);

}  // namespace vc::tools
