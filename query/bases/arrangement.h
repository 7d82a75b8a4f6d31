// The order of a view's rows, and their groups.
#pragma once

#include <cstddef>
#include <vector>

#include "notes/index/view.h"
#include "query/bases/evaluate/evaluator.h"
#include "query/bases/syntax/base.h"
#include "query/table.h"

namespace vc::query::bases {

// The value of an id for each row. A failure is counted, and gives null.
List column_values(const Id& id, std::span<const notes::IndexedFile* const> rows,
                   Evaluator& evaluator, Problems& problems);

// `rows` come in path order. Only the first `wanted` need end up in their places.
void sort_rows(notes::IndexedFiles& rows, const View& view, std::size_t wanted,
               Evaluator& evaluator, Problems& problems);

struct Group {
  Value key;  // null for the rows without a value
  notes::IndexedFiles rows{};
};

// The groups that the view shows, in order. It must have a `group_by`.
std::vector<Group> group_rows(const notes::IndexedFiles& rows, const View& view,
                              Evaluator& evaluator, Problems& problems);

}  // namespace vc::query::bases
