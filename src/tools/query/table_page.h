// One page of a query's result, as the client gets it.
#pragma once

#include <cstddef>
#include <cstdint>

#include "base/json.h"
#include "query/budget.h"
#include "query/table.h"

namespace vc::tools {

enum class TableFormat : std::uint8_t { rows, markdown, csv };

// As many of the table's rows as one reply holds, and at least one, whose cells are then cut.
// `offset` is the position of its first row.
Result<Json> table_page(query::Table table, TableFormat format, std::size_t offset,
                        query::Budget& budget);

}  // namespace vc::tools
