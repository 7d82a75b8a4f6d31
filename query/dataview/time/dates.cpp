#include "query/dataview/time/dates.h"

#include <algorithm>
#include <array>
#include <chrono>
#include <cmath>

#include "base/text/strings.h"
#include "query/dataview/time/durations.h"
#include "query/dataview/time/luxon_format.h"

namespace vc::query::dataview {
namespace {

// In `shape`, a 0 stands for any digit.
bool starts_with_shape(std::string_view text, std::string_view shape) {
  return std::ranges::equal(text.substr(0, shape.size()), shape, [](char c, char wanted) {
    return wanted == '0' ? is_digit(c) : c == wanted;
  });
}

std::optional<LocalTime> edge_of_period(std::string_view word, LocalDate today) {
  constexpr std::array<std::array<std::string_view, 4>, 3> kWords = {{
      {"sow", "start-of-week", "eow", "end-of-week"},
      {"som", "start-of-month", "eom", "end-of-month"},
      {"soy", "start-of-year", "eoy", "end-of-year"},
  }};
  for (std::size_t period = 0; period < kWords.size(); ++period) {
    const auto* found = std::ranges::find(kWords[period], word);
    if (found == kWords[period].end()) continue;
    const int months = period == 1 ? 1 : 12;
    const LocalTime start =
        period == 0 ? start_of_week(today, kIsoWeeks.first_day) : start_of_months(today, months);
    if (found < &kWords[period][2]) return start;
    const LocalTime next = period == 0 ? start + std::chrono::weeks(1) : add_months(start, months);
    return next - std::chrono::milliseconds(1);
  }
  return std::nullopt;
}

int months_since_year_zero(LocalTime time) {
  const std::chrono::year_month_day parts(date_of(time));
  return (static_cast<int>(parts.year()) * 12) +
         static_cast<int>(static_cast<unsigned>(parts.month()));
}

}  // namespace

Date as_date(LocalTime time) {
  return {time, time != date_of(time)};
}

std::optional<Date> parse_field_date(std::string_view text) {
  constexpr std::string_view kShape = "0000-00-00T00:00:00";
  constexpr std::string_view kDefaults = "0000-01-01T00:00:00";
  constexpr std::size_t kMonthSize = 7;
  constexpr std::size_t kPartSize = 3;
  const std::size_t size = std::min(text.size(), kShape.size());
  if (size < kMonthSize || (size - kMonthSize) % kPartSize != 0) return std::nullopt;
  if (!starts_with_shape(text, kShape.substr(0, size))) return std::nullopt;
  const std::optional<Date> date =
      size == kIsoDateSize || size == kShape.size()
          ? parse_date(text)
          : parse_date(std::string(text).append(kDefaults.substr(size)));
  return date ? std::optional(as_date(date->time)) : std::nullopt;
}

std::optional<Date> parse_date_literal(std::string_view text, LocalTime now) {
  const LocalDate today = date_of(now);
  if (text == "now") return as_date(now);
  if (text == "today") return as_date(today);
  if (text == "tomorrow") return as_date(today + std::chrono::days(1));
  if (text == "yesterday") return as_date(today - std::chrono::days(1));
  if (const std::optional<LocalTime> edge = edge_of_period(text, today)) return as_date(*edge);
  return parse_field_date(text);
}

bool is_date_literal(std::string_view text) {
  return parse_date_literal(text, {}).has_value();
}

std::optional<Date> date_in_name(std::string_view name) {
  for (const std::string_view shape : {"0000-00-00", "00000000"}) {
    for (std::size_t at = 0; at + shape.size() <= name.size(); ++at) {
      if (!starts_with_shape(name.substr(at), shape)) continue;
      std::string day(name.substr(at, shape.size()));
      if (day.size() < kIsoDateSize) day.insert(6, "-").insert(4, "-");
      return parse_field_date(day);
    }
  }
  return std::nullopt;
}

std::optional<Date> date_plus(Date date, const Duration& length) {
  constexpr double kMostMilliseconds = 10'000 * 366 * 86'400'000.0;
  constexpr int kMostMonths = 10'000 * 12;
  const Duration whole{std::trunc(length.years), std::trunc(length.months),
                       std::trunc(length.weeks), std::trunc(length.days)};
  const double months = (whole.years * 12) + whole.months;
  const double days = (whole.weeks * 7) + whole.days;
  const double rest = total_milliseconds(sum_of(length, scaled(whole, -1)));
  const bool is_near = std::abs(months) < kMostMonths && std::abs(days) < kMostMonths * 31 &&
                       std::abs(rest) < kMostMilliseconds;
  if (!is_near) return std::nullopt;
  LocalTime time = add_months(date.time, static_cast<int>(months));
  const auto in_range = [&] {
    const int month = months_since_year_zero(time);
    return month > 0 && month <= kMostMonths;
  };
  if (!in_range()) return std::nullopt;
  time += std::chrono::days(static_cast<int>(days));
  // Hours are time that passes, whatever the clocks do meanwhile.
  if (rest != 0 && in_range()) time = to_local(to_epoch_ms(time) + std::llround(rest));
  return in_range() ? std::optional(as_date(time)) : std::nullopt;
}

Duration date_minus(Date date, Date other) {
  if (date.time < other.time) return scaled(date_minus(other, date), -1);
  int months = months_since_year_zero(date.time) - months_since_year_zero(other.time);
  if (add_months(other.time, months) > date.time) --months;
  const LocalTime after_months = add_months(other.time, months);
  const auto days = std::chrono::floor<std::chrono::days>(date.time - after_months);
  const LocalTime after_days = after_months + days;
  const int years = months / 12;
  return {.years = static_cast<double>(years),
          .months = static_cast<double>(months % 12),
          .days = static_cast<double>(days.count()),
          .milliseconds = after_days == date.time ? 0
                                                  : static_cast<double>(to_epoch_ms(date.time) -
                                                                        to_epoch_ms(after_days))};
}

std::optional<double> date_field(Date date, std::string_view name) {
  static constexpr struct {
    std::string_view name;
    char token;
  } kFields[] = {{"year", 'y'},        {"month", 'M'},   {"day", 'd'},
                 {"hour", 'H'},        {"minute", 'm'},  {"second", 's'},
                 {"millisecond", 'S'}, {"weekday", 'E'}, {"weekyear", 'W'}};
  if (name == "week") return std::floor(date_part(date.time, 'd') / 7.0) + 1;
  for (const auto& field : kFields) {
    if (field.name == name) return date_part(date.time, field.token);
  }
  return std::nullopt;
}

std::string shown_date(Date date) {
  const bool has_time = date.time - date_of(date.time) >= std::chrono::seconds(1);
  return format_date(date.time, has_time ? "h:mm a - MMMM dd, yyyy" : "MMMM dd, yyyy");
}

}  // namespace vc::query::dataview
