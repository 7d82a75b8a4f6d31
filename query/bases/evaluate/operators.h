#pragma once

#include <optional>
#include <string_view>

#include "query/bases/syntax/expression.h"
#include "query/link_targets.h"
#include "query/value.h"

namespace vc::query::bases {

// What `==` says.
bool loosely_equal(const Value& a, const Value& b, LinkTargets& links);

// Any operator but && and ||. Neither operand is an error.
Value apply(Operator op, const Value& a, const Value& b, LinkTargets& links);

// The number that `text` starts with; `rest` receives what follows it.
std::optional<double> leading_number(std::string_view text, std::string_view& rest);

}  // namespace vc::query::bases
