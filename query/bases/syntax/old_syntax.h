// The language of Obsidian before 1.9.2, which the app no longer runs.
#pragma once

#include <optional>
#include <string_view>

#include "query/bases/syntax/expression.h"

namespace vc::query::bases {

// If `root`, parsed from `text`, has an old call: where, and the expression as it is written now.
std::optional<Fault> find_old_call(const Node& root, std::string_view text);

}  // namespace vc::query::bases
