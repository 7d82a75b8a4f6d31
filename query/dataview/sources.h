// What FROM selects.
#pragma once

#include <optional>
#include <string_view>

#include "base/result.h"
#include "query/dataview/evaluator.h"
#include "query/dataview/syntax/tree.h"
#include "query/table.h"

namespace vc::query::dataview {

// Notes and CSV files, in byte order of their paths; without a source, every note. `text` is the
// query's.
Result<notes::IndexedFiles> select_files(const std::optional<Source>& source, std::string_view text,
                                         Evaluator& evaluator, Problems& problems);

}  // namespace vc::query::dataview
