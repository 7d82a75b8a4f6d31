// Obsidian's Bases.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "base/result.h"
#include "query/context.h"
#include "query/table.h"

namespace vc::query::bases {

// Runs one view of the base whose YAML is `source`. Gives `view_missing`, or `query_invalid` if the
// YAML or one of that view's filters does not parse.
Result<Table> run(std::string_view source, const Context& context);

// `query_invalid` if anything in `source` does not parse, unless it stands so in one of `earlier`.
Result<void> check(std::string_view source, const std::vector<std::string>& earlier = {});

// None if it is no base.
std::vector<std::string> view_names(std::string_view source);

}  // namespace vc::query::bases
