// The dates that a filter can name: "2025-03-09", "next monday", "in two weeks", "this month".
#pragma once

#include <optional>
#include <string_view>

#include "base/calendar/calendar.h"

namespace vc::query::tasks {

struct DateRange {
  LocalDate first;
  LocalDate last;  // included
};

std::optional<DateRange> parse_date_range(std::string_view text, LocalDate today);

// The first YYYY-MM-DD in the text that exists, which is then cut off after it.
std::optional<LocalDate> take_iso_date(std::string_view& text);

}  // namespace vc::query::tasks
