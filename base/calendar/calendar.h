// Dates as people's notes use them: the time on the wall, without a zone.
#pragma once

#include <chrono>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace vc {

using LocalDate = std::chrono::local_days;
using LocalTime = std::chrono::local_time<std::chrono::milliseconds>;

inline constexpr std::size_t kIsoDateSize = 10;

// Between milliseconds since the epoch and this machine's zone. As in JavaScript, a time that the
// clocks skip or repeat takes the offset from before the change.
LocalTime to_local(std::int64_t epoch_ms);
std::int64_t to_epoch_ms(LocalTime time);
LocalTime local_now();

inline LocalDate date_of(LocalTime time) {
  return std::chrono::floor<std::chrono::days>(time);
}

// Exactly YYYY-MM-DD, and a day that exists.
std::optional<LocalDate> parse_iso_date(std::string_view text);
std::string iso_date(LocalDate date);

// The 31st plus one month is the last day of the next.
LocalTime add_months(LocalTime time, int count);

// The first day of the month (1), quarter (3) or year (12) that holds the date.
LocalDate start_of_months(LocalDate date, int months);

struct WeekRule {
  int first_day = 0;    // from 0 for Sunday
  int january_day = 1;  // the day of January that week 1 always holds

  bool operator==(const WeekRule&) const = default;
};
inline constexpr WeekRule kIsoWeeks{.first_day = 1, .january_day = 4};

struct WeekOfYear {
  int year = 0;
  int number = 0;
};

LocalDate start_of_week(LocalDate date, int first_day);
WeekOfYear week_of_year(LocalDate date, WeekRule rule = kIsoWeeks);
LocalDate start_of_week(WeekOfYear week, WeekRule rule = kIsoWeeks);

}  // namespace vc
