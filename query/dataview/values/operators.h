// What the operators do. Each gives an error value for operands that it does not take.
#pragma once

#include <string_view>

#include "query/dataview/syntax/tree.h"
#include "query/dataview/values/pages.h"
#include "query/value.h"

namespace vc::query::dataview {

Value apply(Operator op, const Value& a, const Value& b, Budget& budget);

// owner.key, and owner[index].
Value member_of(const Value& owner, std::string_view key, Pages& pages);
Value element_of(const Value& owner, const Value& index, Pages& pages);

}  // namespace vc::query::dataview
