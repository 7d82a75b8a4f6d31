// Both fail with query_invalid, which gives the line, the column and the likely fix, or with
// limit_exceeded. They refuse what Dataview refuses, so a query that runs here runs in the app.
#pragma once

#include <string_view>

#include "base/result.h"
#include "query/dataview/syntax/tree.h"

namespace vc::query::dataview {

Result<Query> parse_query(std::string_view text);

// An inline query, without its '='.
Result<Expr> parse_expression(std::string_view text);

}  // namespace vc::query::dataview
