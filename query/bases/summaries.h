#pragma once

#include <string_view>

#include "query/bases/evaluate/evaluator.h"
#include "query/bases/syntax/base.h"

namespace vc::query::bases {

// By the base's own summary of that name, or else the built-in one.
Value summarise(const Base& base, std::string_view name, List values, Evaluator& evaluator);

}  // namespace vc::query::bases
