#include "notes/periodic/calendar.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <ctime>
#include <vector>

#include "base/text/strings.h"

namespace vc::notes {

namespace chrono = std::chrono;

namespace {

constexpr auto kMonthNames =
    std::to_array<std::string_view>({"January", "February", "March", "April", "May", "June", "July",
                                     "August", "September", "October", "November", "December"});
constexpr auto kWeekdayNames = std::to_array<std::string_view>(
    {"Sunday", "Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday"});

// Longest first among those that start alike.
constexpr auto kMomentTokens = std::to_array<std::string_view>(
    {"YYYY", "YY", "Y",  "Qo", "Q",    "MMMM", "MMM", "MM",   "Mo", "M",  "DDDD", "DDDo",
     "DDD",  "DD", "Do", "D",  "dddd", "ddd",  "dd",  "do",   "d",  "e",  "E",    "ww",
     "wo",   "w",  "WW", "Wo", "W",    "gggg", "gg",  "GGGG", "GG", "HH", "H",    "hh",
     "h",    "kk", "k",  "mm", "m",    "ss",   "s",   "A",    "a"});

struct MomentPiece {
  std::string_view text;
  bool is_token = false;
};

std::vector<MomentPiece> split_moment_format(std::string_view format) {
  std::vector<MomentPiece> pieces;
  while (!format.empty()) {
    const std::size_t close = format[0] == '[' ? format.find_first_of("[]", 1) : 0;
    if (close != 0 && close != std::string_view::npos && format[close] == ']') {
      pieces.push_back({format.substr(1, close - 1)});
      format.remove_prefix(close + 1);
      continue;
    }
    const bool escaped = format.size() > 1 && format[0] == '\\';
    format.remove_prefix(escaped ? 1 : 0);
    const auto* token = std::ranges::find_if(
        kMomentTokens, [format](std::string_view known) { return format.starts_with(known); });
    const bool found = token != kMomentTokens.end();
    pieces.push_back({found ? *token : format.substr(0, 1), found && !escaped});
    format.remove_prefix(pieces.back().text.size());
  }
  return pieces;
}

struct WeekOfYear {
  int year = 0;
  int number = 0;
};

// A week belongs to the year in which its day number `deciding_day` (from 0) falls.
WeekOfYear week_of_year(LocalDate date, int first_day, int deciding_day) {
  const LocalDate deciding = start_of_week(date, first_day) + chrono::days(deciding_day);
  const chrono::year year = chrono::year_month_day(deciding).year();
  return {static_cast<int>(year),
          static_cast<int>((deciding - LocalDate(year / 1 / 1)).count() / 7) + 1};
}

std::string_view ordinal_suffix(long number) {
  if (number % 100 / 10 == 1 || number % 10 == 0 || number % 10 > 3) return "th";
  return number % 10 == 1 ? "st" : number % 10 == 2 ? "nd" : "rd";
}

long moment_number(std::string_view token, LocalTime time, int week_start) {
  const LocalDate date = chrono::floor<chrono::days>(time);
  const chrono::year_month_day civil(date);
  const chrono::hh_mm_ss clock(time - date);
  switch (token[0]) {
    case 'Y':
      return static_cast<int>(civil.year());
    case 'Q':
      return (static_cast<unsigned>(civil.month()) + 2) / 3;
    case 'M':
      return static_cast<unsigned>(civil.month());
    case 'D':
      if (!token.starts_with("DDD")) return static_cast<unsigned>(civil.day());
      return (date - LocalDate(civil.year() / 1 / 1)).count() + 1;
    case 'd':
      return chrono::weekday(date).c_encoding();
    case 'e':
      return (date - start_of_week(date, week_start)).count();
    case 'E':
      return chrono::weekday(date).iso_encoding();
    case 'w':
      return week_of_year(date, week_start, 6).number;
    case 'g':
      return week_of_year(date, week_start, 6).year;
    case 'W':
      return week_of_year(date, 1, 3).number;
    case 'G':
      return week_of_year(date, 1, 3).year;
    case 'h':
      return ((clock.hours().count() + 11) % 12) + 1;
    case 'k':
      return ((clock.hours().count() + 23) % 24) + 1;
    case 'm':
      return clock.minutes().count();
    case 's':
      return clock.seconds().count();
    default:
      return clock.hours().count();
  }
}

std::string moment_token_text(std::string_view token, long number) {
  if (token == "A") return number < 12 ? "AM" : "PM";
  if (token == "a") return number < 12 ? "am" : "pm";
  if (token.starts_with("MMM") || token.starts_with("dd")) {
    const auto index = static_cast<std::size_t>(number);
    const std::string_view name =
        token[0] == 'M' ? kMonthNames.at(index - 1) : kWeekdayNames.at(index);
    return std::string(token.size() == 4 ? name : name.substr(0, token.size()));
  }
  if (token.ends_with('o')) return fmt::format("{}{}", number, ordinal_suffix(number));
  if (token == "YY" || token == "gg" || token == "GG") number %= 100;
  return fmt::format("{:0{}}", number, token == "DDDD" ? 3 : token == "DDD" ? 1 : token.size());
}

}  // namespace

LocalTime local_now() {
  const std::time_t now = std::time(nullptr);
  std::tm local{};
  ::localtime_r(&now, &local);
  return LocalTime(chrono::seconds(now + local.tm_gmtoff));
}

std::optional<LocalDate> parse_iso_date(std::string_view text) {
  if (text.size() != kIsoDateSize || text[4] != '-' || text[7] != '-' ||
      std::ranges::count_if(text, is_digit) != 8) {
    return std::nullopt;
  }
  const auto number = [text](std::size_t at, std::size_t size) {
    return static_cast<int>(parse_integer(text.substr(at, size)).value_or(0));
  };
  const chrono::year_month_day date = chrono::year(number(0, 4)) / number(5, 2) / number(8, 2);
  return date.ok() ? std::optional(LocalDate(date)) : std::nullopt;
}

LocalDate start_of_week(LocalDate date, int first_day) {
  return date - (chrono::weekday(date) - chrono::weekday(static_cast<unsigned>(first_day)));
}

LocalTime add_months(LocalTime time, int count) {
  const LocalDate date = chrono::floor<chrono::days>(time);
  const chrono::year_month_day moved = chrono::year_month_day(date) + chrono::months(count);
  const LocalDate day =
      moved.ok() ? LocalDate(moved) : LocalDate(moved.year() / moved.month() / chrono::last);
  return day + (time - date);
}

std::string format_moment(std::string_view format, LocalTime time, int week_start) {
  std::string text;
  for (const auto& [piece, is_token] : split_moment_format(format)) {
    text += is_token ? moment_token_text(piece, moment_number(piece, time, week_start))
                     : std::string(piece);
  }
  return text;
}

bool moment_format_uses(std::string_view format, std::string_view letters) {
  return std::ranges::any_of(split_moment_format(format), [letters](const MomentPiece& piece) {
    return piece.is_token && contains(letters, piece.text.substr(0, 1));
  });
}

}  // namespace vc::notes
