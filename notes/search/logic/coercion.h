// JavaScript's conversions and comparisons, by which JSONLogic is defined.
#pragma once

#include <compare>
#include <string>

#include "base/json_fwd.h"

namespace vc::notes {

// Of JSONLogic, in which an empty array is false.
bool is_truthy(const Json& value);

// Number(value); NaN where there is none.
double to_js_number(const Json& value);
// parseFloat(value), which reads as far as it can.
double parse_js_float(const Json& value);
// An integer where it is one, so that it prints without a fraction.
Json from_js_number(double number);

// String(value).
std::string to_js_string(const Json& value);

bool loosely_equal(const Json& a, const Json& b);   // ==
bool strictly_equal(const Json& a, const Json& b);  // ===
std::partial_ordering compare_js(const Json& a, const Json& b);

}  // namespace vc::notes
