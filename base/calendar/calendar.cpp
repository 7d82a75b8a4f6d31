#include "base/calendar/calendar.h"

#include <fmt/chrono.h>

#include <algorithm>
#include <ctime>

#include "base/text/strings.h"
#include "base/time.h"

namespace vc {

namespace chrono = std::chrono;

namespace {

std::int64_t zone_offset_ms(std::int64_t epoch_ms) {
  const auto whole = chrono::floor<chrono::seconds>(chrono::milliseconds(epoch_ms));
  const std::time_t instant = whole.count();
  std::tm wall{};
  try {
    wall = fmt::localtime(instant);
  } catch (const fmt::format_error&) {
    return 0;  // Windows knows no zone before 1970
  }
  const LocalTime local =
      LocalDate(chrono::year(wall.tm_year + 1900) / (wall.tm_mon + 1) / wall.tm_mday) +
      chrono::hours(wall.tm_hour) + chrono::minutes(wall.tm_min) + chrono::seconds(wall.tm_sec);
  return (local.time_since_epoch() - whole).count();
}

}  // namespace

LocalTime to_local(std::int64_t epoch_ms) {
  return LocalTime(chrono::milliseconds(epoch_ms + zone_offset_ms(epoch_ms)));
}

std::int64_t to_epoch_ms(LocalTime time) {
  constexpr std::int64_t kDay = 86'400'000;
  const std::int64_t wall = time.time_since_epoch().count();
  const std::int64_t before = zone_offset_ms(wall - kDay);
  const std::int64_t after = zone_offset_ms(wall + kDay);
  const bool has_changed = before != after && zone_offset_ms(wall - before) != before &&
                           zone_offset_ms(wall - after) == after;
  return wall - (has_changed ? after : before);
}

LocalTime local_now() {
  return to_local(now_ms());
}

std::optional<LocalDate> parse_iso_date(std::string_view text) {
  if (text.size() != kIsoDateSize || !starts_with_date(text)) return std::nullopt;
  const auto number = [text](std::size_t at, std::size_t size) {
    return static_cast<int>(parse_integer(text.substr(at, size)).value_or(0));
  };
  const chrono::year_month_day date = chrono::year(number(0, 4)) / number(5, 2) / number(8, 2);
  return date.ok() ? std::optional(LocalDate(date)) : std::nullopt;
}

std::string iso_date(LocalDate date) {
  const chrono::year_month_day civil(date);
  return fmt::format("{:04}-{:02}-{:02}", static_cast<int>(civil.year()),
                     static_cast<unsigned>(civil.month()), static_cast<unsigned>(civil.day()));
}

LocalTime add_months(LocalTime time, int count) {
  const LocalDate date = date_of(time);
  const chrono::year_month_day moved = chrono::year_month_day(date) + chrono::months(count);
  const LocalDate day =
      moved.ok() ? LocalDate(moved) : LocalDate(moved.year() / moved.month() / chrono::last);
  return day + (time - date);
}

LocalDate start_of_months(LocalDate date, int months) {
  const chrono::year_month_day civil(date);
  const auto month = static_cast<int>(static_cast<unsigned>(civil.month()));
  return LocalDate(civil.year() / (month - ((month - 1) % months)) / 1);
}

LocalDate start_of_week(LocalDate date, int first_day) {
  return date - (chrono::weekday(date) - chrono::weekday(static_cast<unsigned>(first_day)));
}

WeekOfYear week_of_year(LocalDate date, WeekRule rule) {
  // A week belongs to the year of this one of its days.
  const LocalDate deciding =
      start_of_week(date, rule.first_day) + chrono::days(7 - rule.january_day);
  const chrono::year year = chrono::year_month_day(deciding).year();
  return {static_cast<int>(year),
          static_cast<int>((deciding - LocalDate(year / 1 / 1)).count() / 7) + 1};
}

LocalDate start_of_week(WeekOfYear week, WeekRule rule) {
  const LocalDate held =
      LocalDate(chrono::year(week.year) / 1 / 1) + chrono::days(rule.january_day - 1);
  return start_of_week(held, rule.first_day) + chrono::weeks(week.number - 1);
}

}  // namespace vc
