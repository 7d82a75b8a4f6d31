// Obsidian's Bases.
#pragma once

#include <string>
#include <string_view>
#include <unordered_set>
#include <vector>

#include "base/result.h"
#include "query/context.h"
#include "query/table.h"

namespace vc::query::bases {

// Runs one view of the base whose YAML is `source`. Gives `view_missing`, or `query_invalid` if the
// YAML or one of that view's filters does not parse.
Result<Table> run(std::string_view source, const Context& context);

// `query_invalid` if anything in `source` does not parse. A fault that one of the `known` has too
// is let pass, so that a broken base can be mended in steps, and can follow a rename.
Result<void> check(std::string_view source, const std::unordered_set<std::string>& known = {});
// Adds the faults of `source`, for check().
void remember_faults(std::string_view source, std::unordered_set<std::string>& known);

// None if it is no base.
std::vector<std::string> view_names(std::string_view source);

}  // namespace vc::query::bases
