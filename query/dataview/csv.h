#pragma once

#include "base/result.h"
#include "query/dataview/values/pages.h"
#include "query/table.h"
#include "query/value.h"

namespace vc::query::dataview {

// An object for each line after the first, which names the fields. Cells are typed as properties
// are. This is the one file that a query reads. Whatever of it is lost is told in `problems`.
Result<List> read_csv(const notes::IndexedFile& file, Pages& pages, Problems& problems);

}  // namespace vc::query::dataview
