// Dataview's dates. All are in the server's zone; one that names another is converted.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "base/calendar/calendar.h"
#include "query/value.h"

namespace vc::query::dataview {

// It has a time unless it stands at midnight.
Date as_date(LocalTime time);

// The whole of YYYY-MM[-DD[THH[:mm[:ss[.SSS][zone]]]]].
std::optional<Date> parse_field_date(std::string_view text);

// The same, or a word such as `today` or `eom`.
std::optional<Date> parse_date_literal(std::string_view text, LocalTime now);
bool is_date_literal(std::string_view text);

// The first YYYY-MM-DD in a file's name, or else the first YYYYMMDD.
std::optional<Date> date_in_name(std::string_view name);

// Empty if that leaves the years 0 to 9999.
std::optional<Date> date_plus(Date date, const Duration& length);

// In calendar years, months and days, and then time; not carried.
Duration date_minus(Date date, Date other);

// `year`, `weekday` and the like.
std::optional<double> date_field(Date date, std::string_view name);

// `March 05, 2024` or `9:05 AM - March 05, 2024`.
std::string shown_date(Date date);

}  // namespace vc::query::dataview
