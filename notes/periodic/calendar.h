// Dates as people's notes use them: local time, without a zone.
#pragma once

#include <chrono>
#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

namespace vc::notes {

using LocalDate = std::chrono::local_days;
using LocalTime = std::chrono::local_seconds;

inline constexpr std::size_t kIsoDateSize = 10;

LocalTime local_now();

// Exactly YYYY-MM-DD, and a day that exists.
std::optional<LocalDate> parse_iso_date(std::string_view text);

// `first_day` counts from 0 for Sunday.
LocalDate start_of_week(LocalDate date, int first_day);

// The 31st plus one month is the last day of the next.
LocalTime add_months(LocalTime time, int count);

// Writes `time` by Moment's tokens, in English. Locale weeks begin on `week_start`, and their first
// holds 1 January.
std::string format_moment(std::string_view format, LocalTime time, int week_start = 0);

// Whether the format has a token that starts with one of these letters.
bool moment_format_uses(std::string_view format, std::string_view letters);

}  // namespace vc::notes
