// Dataview's query language, DQL.
#pragma once

#include <string>
#include <string_view>

#include "base/result.h"
#include "query/context.h"
#include "query/table.h"

namespace vc::query::dataview {

Result<Table> run(std::string_view source, const Context& context);

// What the inline query `= expression` shows, in Markdown.
Result<std::string> run_inline(std::string_view expression, const Context& context);

}  // namespace vc::query::dataview
