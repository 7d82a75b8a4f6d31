#include "drawing/mermaid/charts/gantt_dates.h"

#include <algorithm>
#include <array>
#include <cmath>

#include "base/calendar/date_locale.h"
#include "base/text/strings.h"
#include "drawing/mermaid/cursor.h"

namespace vc::drawing::mermaid {
namespace {

using std::chrono::milliseconds;

// About 8,000 years, which keeps every date within the calendar.
constexpr double kLongestChartSpan = 2.5e14;

std::optional<double> take_decimal(Cursor& cursor) {
  const std::string_view whole = cursor.take_while(is_digit);
  if (whole.empty()) return std::nullopt;
  double value = 0;
  for (const char digit : whole) value = (value * 10) + (digit - '0');
  double place = 1;
  for (const char digit : cursor.skip(".") ? cursor.take_while(is_digit) : "") {
    place /= 10;
    value += place * (digit - '0');
  }
  return value;
}

std::optional<LocalTime> moved_within_calendar(LocalTime start, double by) {
  if (!(static_cast<double>(start.time_since_epoch().count()) + by <= kLongestChartSpan)) return {};
  return start + milliseconds(std::llround(by));
}

class DateReader {
 public:
  explicit DateReader(std::string_view text) : text_(text) {}

  std::optional<LocalTime> read(std::string_view format) {
    for (Cursor tokens(format); !tokens.at_end();) {
      const char letter = tokens.peek();
      if (tokens.skip("[")) {
        if (!text_.skip(tokens.take_while([](char byte) { return byte != ']'; }))) return {};
        tokens.skip("]");
      } else if (!read_token(tokens.take_while([&](char byte) { return byte == letter; }))) {
        return {};
      } else if (letter == 'D' && tokens.skip("o")) {
        text_.take_while(is_ascii_letter);
      }
    }
    const std::chrono::year_month_day date{std::chrono::year{year_},
                                           std::chrono::month{static_cast<unsigned>(month_)},
                                           std::chrono::day{static_cast<unsigned>(day_)}};
    if (!text_.at_end() || !date.ok() || hour_ > 24 || minute_ > 59 || second_ > 59) return {};
    const int hour = is_afternoon_ ? (hour_ % 12) + (*is_afternoon_ ? 12 : 0) : hour_;
    return LocalDate(date) + std::chrono::days(later_days_) +
           milliseconds((((((hour * 60) + minute_) * 60) + second_) * 1000) + millisecond_);
  }

 private:
  bool number(int& value, std::size_t least_digits, std::size_t most_digits) {
    std::size_t size = 0;
    while (size < most_digits && is_digit(text_.peek(size))) ++size;
    value = static_cast<int>(parse_integer(text_.take(size)).value_or(0));
    return size >= least_digits;
  }

  bool month_name() {
    month_ = month_named(ascii_lower(text_.take_while(is_ascii_letter))).value_or(0);
    return month_ > 0;
  }

  bool year(std::size_t digits) {
    if (!number(year_, digits == 2 ? 2 : 4, digits == 2 ? 2 : 4)) return false;
    if (digits == 2) year_ += year_ > 68 ? 1900 : 2000;
    return true;
  }

  bool read_token(std::string_view token) {
    const std::size_t size = token.size();
    int count = 0;
    switch (token.front()) {
      case 'Y':
        return year(size);
      case 'Q':
        if (!number(count, 1, 1)) return false;
        month_ = count == 0 ? 0 : (count * 3) - 2;
        return true;
      case 'M':
        return size > 2 ? month_name() : number(month_, size, 2);
      case 'D':
        if (size <= 2) return number(day_, size, 2);
        if (!number(count, 1, 3)) return false;
        later_days_ = count - 1;
        return true;
      case 'H':
      case 'h':
        return number(hour_, 1, 2);
      case 'm':
        return number(minute_, 1, 2);
      case 's':
        return number(second_, 1, 2);
      case 'S':
        if (!number(millisecond_, 1, std::min<std::size_t>(size, 3))) return false;
        for (std::size_t digits = size; digits < 3; ++digits) millisecond_ *= 10;
        return true;
      case 'A':
      case 'a':
        is_afternoon_ = ascii_lower(text_.peek()) == 'p';
        return ends_with_ignoring_ascii_case(text_.take(2), "m");
      case 'Z':
        return !text_
                    .take_while(
                        [](char byte) { return is_digit(byte) || contains("Z+-:", {&byte, 1}); })
                    .empty();
      default:
        return text_.skip(token);
    }
  }

  Cursor text_;
  int year_ = static_cast<int>(std::chrono::year_month_day(kUnnamedDay).year());
  int month_ = 1, day_ = 1, later_days_ = 0;
  int hour_ = 0, minute_ = 0, second_ = 0, millisecond_ = 0;
  std::optional<bool> is_afternoon_;
};

}  // namespace

std::optional<LocalTime> read_chart_date(std::string_view text, std::string_view format) {
  if (text.empty()) return std::nullopt;
  if (format != "x" && format != "X") return DateReader(text).read(format);
  Cursor cursor(text);
  const std::optional<double> count = take_decimal(cursor);
  if (!count || !cursor.at_end()) return std::nullopt;
  return moved_within_calendar({}, *count * (format == "X" ? 1000 : 1));
}

std::optional<LocalTime> guess_chart_date(std::string_view text) {
  for (const std::string_view day :
       {"YYYY-M-D", "YYYY/M/D", "YYYY.M.D", "M/D/YYYY", "M-D-YYYY", "MMM D YYYY", "D MMM YYYY",
        "D-MMM-YYYY", "YYYY-M", "YYYY/M", "MMM YYYY", "YYYY", "M-D", "M/D", "MMM D"}) {
    for (const std::string_view time :
         {"", " H:m", " H:m:s", "TH:m", "TH:m:s", "TH:m:sZ", "TH:m:s.SSS", "TH:m:s.SSSZ"}) {
      if (const auto found = DateReader(text).read(std::string(day).append(time))) return found;
    }
  }
  // A browser reads a small number as a month or a year.
  const std::int64_t number = parse_integer(text).value_or(-1);
  if (number < 0 || number > 999) return std::nullopt;
  const int count = static_cast<int>(number);
  if (count >= 1 && count <= 12) return add_months(kUnnamedDay, 11 + count);
  const int century = count < 50 ? 2000 : (count < 100 ? 1900 : 0);
  return LocalDate(std::chrono::year{century + count} / 1 / 1);
}

std::optional<LocalTime> after_duration(LocalTime start, std::string_view text) {
  constexpr double kDay = 86'400'000;
  constexpr std::array<std::pair<std::string_view, double>, 8> kUnits = {{{"ms", 1},
                                                                          {"s", 1000},
                                                                          {"m", 60'000},
                                                                          {"h", 3'600'000},
                                                                          {"d", kDay},
                                                                          {"w", 7 * kDay},
                                                                          {"M", 30 * kDay},
                                                                          {"y", 360 * kDay}}};
  Cursor cursor(text);
  const std::optional<double> count = take_decimal(cursor);
  for (const auto& [name, length] : kUnits) {
    if (!count || cursor.rest() != name) continue;
    const std::optional<LocalTime> end = moved_within_calendar(start, *count * length);
    if (!end || length < 30 * kDay) return end;
    const double months = *count * (name == "y" ? 12 : 1);
    return moved_within_calendar(add_months(start, static_cast<int>(months)),
                                 (months - std::floor(months)) * 30 * kDay);
  }
  return std::nullopt;
}

}  // namespace vc::drawing::mermaid
