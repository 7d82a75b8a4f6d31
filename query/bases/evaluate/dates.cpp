#include "query/bases/evaluate/dates.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "base/text/strings.h"

namespace vc::query::bases {
namespace {

constexpr double kDaysInMonth = 146097.0 / 4800;

struct DurationUnit {
  std::string_view letter;
  std::string_view word;
  double Duration::* amount;
};

constexpr std::array<DurationUnit, 8> kDurationUnits = {{
    {"y", "year", &Duration::years},
    {"M", "month", &Duration::months},
    {"w", "week", &Duration::weeks},
    {"d", "day", &Duration::days},
    {"h", "hour", &Duration::hours},
    {"m", "minute", &Duration::minutes},
    {"s", "second", &Duration::seconds},
    {"ms", "millisecond", &Duration::milliseconds},
}};

double calendar_months(const Duration& length) {
  return (length.years * 12) + length.months;
}

double calendar_days(const Duration& length) {
  return (length.weeks * 7) + length.days;
}

double clock_milliseconds(const Duration& length) {
  return (((((length.hours * 60) + length.minutes) * 60) + length.seconds) * 1000) +
         length.milliseconds;
}

}  // namespace

std::optional<Date> read_date(std::string_view text) {
  text = trim(text);
  if ((text.size() != 8 && text.size() != 12) || !std::ranges::all_of(text, is_digit)) {
    return parse_date(text);
  }
  std::string iso(text);
  if (text.size() == 12) iso.insert(10, ":").insert(8, "T");
  return parse_date(iso.insert(6, "-").insert(4, "-"));
}

std::optional<Duration> read_duration(std::string_view text) {
  const std::size_t end = std::min(text.find_first_not_of("-0123456789"), text.size());
  const auto count = parse_integer(text.substr(0, end));
  const std::string_view name = trim_start(text.substr(end));
  const std::string_view singular = name.substr(0, name.size() - (name.ends_with('s') ? 1 : 0));
  for (const DurationUnit& unit : kDurationUnits) {
    if (!count || (name != unit.letter && singular != unit.word)) continue;
    Duration length;
    length.*unit.amount = static_cast<double>(*count);
    return length;
  }
  return std::nullopt;
}

double in_milliseconds(const Duration& length) {
  const double days = std::round(calendar_months(length) * kDaysInMonth) + calendar_days(length);
  return (days * kDayMs) + clock_milliseconds(length);
}

double in_months(const Duration& length) {
  const double days = calendar_days(length) + (clock_milliseconds(length) / kDayMs);
  return calendar_months(length) + (days / kDaysInMonth);
}

Duration combined(const Duration& a, const Duration& b, double times) {
  Duration sum = a;
  for (const DurationUnit& unit : kDurationUnits) sum.*unit.amount += b.*unit.amount * times;
  return sum;
}

Value shifted(Date date, const Duration& by) {
  namespace chrono = std::chrono;
  constexpr double kMostDays = 10'000 * 366;
  double months = 0;
  double days = 0;
  const double month_part = std::modf(calendar_months(by), &months);
  const double day_part =
      std::modf(calendar_days(by) + std::round(month_part * kDaysInMonth), &days);
  const double rest = clock_milliseconds(by) + (day_part * kDayMs);
  if (std::abs(months * 30) + std::abs(days) + std::abs(rest / kDayMs) < kMostDays) {
    const chrono::year_month_day from(chrono::floor<chrono::days>(date.time));
    const auto first = from.year() / from.month() / 1;
    const auto moved = first + chrono::months(static_cast<int>(months));
    date.time += chrono::local_days(moved) - chrono::local_days(first) +
                 chrono::days(static_cast<int>(days));
    if (rest != 0) date = date_at(to_epoch_ms(date.time) + std::llround(rest));
    const auto year = chrono::year_month_day(chrono::floor<chrono::days>(date.time)).year();
    if (year >= chrono::year(0) && year <= chrono::year(9999)) return Value::date(date);
  }
  return Value::error("The date is out of range.");
}

Duration between(Date earlier, Date later) {
  return {.milliseconds = static_cast<double>(to_epoch_ms(later.time) - to_epoch_ms(earlier.time))};
}

std::string duration_text(const Duration& length) {
  struct Step {
    double amount;
    double below;
    std::string_view one;
    std::string_view many;
  };
  const double seconds = std::abs(in_milliseconds(length)) / 1000;
  const double months = std::abs(in_months(length));
  if (std::round(seconds) < 45) return "a few seconds";
  for (const Step& step :
       {Step{seconds / 60, 45, "a minute", "minutes"}, Step{seconds / 3600, 22, "an hour", "hours"},
        Step{seconds / 86400, 26, "a day", "days"}, Step{months, 11, "a month", "months"},
        Step{months / 12, HUGE_VAL, "a year", "years"}}) {
    const double count = std::round(step.amount);
    if (count <= 1) return std::string(step.one);
    if (count < step.below) return fmt::format("{} {}", number_text(count), step.many);
  }
  return "Invalid duration";
}

double amount_of(const Value& value) {
  switch (value.kind()) {
    case Kind::boolean:
      return value.as_boolean() ? 1 : 0;
    case Kind::number:
      return value.as_number();
    case Kind::date:
      return static_cast<double>(value.as_date().time.time_since_epoch().count());
    case Kind::duration:
      return in_milliseconds(value.as_duration());
    default:
      return 0;
  }
}

}  // namespace vc::query::bases
