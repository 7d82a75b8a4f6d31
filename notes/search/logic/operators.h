// The JSONLogic operators that are plain functions of their arguments' values.
#pragma once

#include <string_view>
#include <vector>

#include "base/json_fwd.h"

namespace vc::notes {

// `arguments` is an array.
using LogicFunction = Json (*)(const Json& arguments);

// Null if there is none of that name.
LogicFunction find_logic_function(std::string_view name);
std::vector<std::string_view> logic_function_names();

// Null past the end, as JavaScript has undefined.
const Json& logic_argument(const Json& arguments, std::size_t index);

// Whether all of `text` fits the pattern, in which only '*' is special.
bool matches_glob(std::string_view pattern, std::string_view text);

}  // namespace vc::notes
