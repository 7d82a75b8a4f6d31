// What lists and summaries work out. Each passes over values of another type, and gives null if
// none is left.
#pragma once

#include "query/value.h"

namespace vc::query::bases {

Value sum_of(const List& values);
Value mean_of(const List& values);
Value median_of(const List& values);
Value deviation_of(const List& values);  // of the population
// Of the numbers, or of the dates.
Value least_of(const List& values, Kind kind);
Value greatest_of(const List& values, Kind kind);

// The first of each text, in order.
List without_repeats(const List& values);

}  // namespace vc::query::bases
