// Dataview's truth and order. Nothing is converted: unlike types order by their names, null first.
#pragma once

#include "query/value.h"

namespace vc::query::dataview {

bool is_truthy(const Value& value);

// Below, at or above zero. Of two durations that are as long but differ in their units, each is
// above the other; so sort by `compare(a, b) < 0` only.
int compare(const Value& a, const Value& b);

bool are_equal(const Value& a, const Value& b);

}  // namespace vc::query::dataview
