// Which files a view shows.
#pragma once

#include "notes/index/view.h"
#include "query/bases/evaluate/evaluator.h"
#include "query/bases/syntax/base.h"
#include "query/table.h"

namespace vc::query::bases {

// In path order. A row whose filter fails is left out, and counted among the problems.
notes::IndexedFiles select_rows(const Base& base, const View& view, Evaluator& evaluator,
                                Problems& problems);

}  // namespace vc::query::bases
