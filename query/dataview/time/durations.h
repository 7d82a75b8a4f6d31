// Durations by Luxon's casual rules: a month is 30 days or 4 weeks, a year 365 days or 52 weeks.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

#include "query/value.h"

namespace vc::query::dataview {

// The whole of a text such as `1h 30m` or `2 days, 3 hours`.
std::optional<Duration> parse_duration(std::string_view text);

// Fractions move down a unit and surpluses up: 30 days are 1 month and 2 days.
Duration carried(const Duration& length);

// Unit by unit, without carrying.
Duration sum_of(Duration a, const Duration& b);
Duration scaled(Duration length, double factor, double divisor = 1);

double total_milliseconds(const Duration& length);

// All of it in one unit, named as "day" or "days".
std::optional<double> duration_field(const Duration& length, std::string_view unit);

// `1 hour, 30 minutes`; empty if it is zero.
std::string duration_text(const Duration& length);

// By the tokens y M w d h m s S, each padded to its own length; 'quoted' text stays.
std::string format_duration(const Duration& length, std::string_view format);

}  // namespace vc::query::dataview
