// Dates and durations, by the rules of a base.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "query/value.h"

namespace vc::query::bases {

inline constexpr double kDayMs = 86'400'000;

// What date() takes: ISO 8601, or YYYYMMDD[HHmm].
std::optional<Date> read_date(std::string_view text);

// One whole number and one unit: `1d`, `-2 weeks`.
std::optional<Duration> read_duration(std::string_view text);

// As Moment converts them: a year is 365.2425 days, and months become whole days.
double in_milliseconds(const Duration& length);
double in_months(const Duration& length);

// `a` and `times` times `b`, unit by unit.
Duration combined(const Duration& a, const Duration& b, double times);

// Days and longer units go by the calendar, and a month's end overflows. An error past year 9999.
Value shifted(Date date, const Duration& by);
Duration between(Date earlier, Date later);

// Without its sign, in Moment's rounded words: `a minute`, `14 days`.
std::string duration_text(const Duration& length);

// A number or boolean, or a date or duration in milliseconds; else 0.
double amount_of(const Value& value);

}  // namespace vc::query::bases
