// The query language of the Tasks plugin, as its user guide describes it.
#pragma once

#include <string_view>

#include "base/result.h"
#include "query/context.h"
#include "query/table.h"

namespace vc::query::tasks {

// One column, with each task's text as it is written. With several `group by`, a key is a list.
Result<Table> run(std::string_view source, const Context& context);

}  // namespace vc::query::tasks
