#pragma once

#include "query/context.h"
#include "query/dataview/commands.h"
#include "query/table.h"

namespace vc::query::dataview {

// Fills in what a TASK query shows: a row for each task, with its groups flattened. In Markdown a
// task comes with all its children, whether they match or not, and none is shown twice.
void add_task_rows(Table& table, const DataRows& rows, const Context& context);

}  // namespace vc::query::dataview
