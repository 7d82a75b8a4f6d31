#include "query/tasks/dates.h"

#include <algorithm>
#include <cstdint>
#include <iterator>
#include <span>
#include <string>
#include <vector>

#include "base/calendar/date_locale.h"
#include "base/text/strings.h"

namespace vc::query::tasks {

namespace chrono = std::chrono;

namespace {

using Words = std::span<const std::string_view>;

constexpr int kLargestCount = 9999;
constexpr std::size_t kMostDateWords = 12;

struct TimeUnit {
  std::string_view name;
  int days = 0;
  int months = 0;
};

constexpr TimeUnit kTimeUnits[] = {{"day", 1},      {"week", 7},       {"fortnight", 14},
                                   {"month", 0, 1}, {"quarter", 0, 3}, {"year", 0, 12}};

const TimeUnit* unit_named(std::string_view word) {
  if (word.size() > 1 && word.ends_with('s')) word.remove_suffix(1);
  const auto* unit = std::ranges::find_if(kTimeUnits, [word](const TimeUnit& each) {
    return word == each.name ||
           (word != "m" && !word.empty() && word.size() < 4 && each.name.starts_with(word));
  });
  return unit == std::end(kTimeUnits) ? nullptr : unit;
}

std::optional<int> digits_of(std::string_view word) {
  if (word.size() > 4 || !std::ranges::all_of(word, is_digit)) return std::nullopt;
  const auto number = parse_integer(word);
  return number ? std::optional(static_cast<int>(*number)) : std::nullopt;
}

std::optional<int> count_named(std::string_view word) {
  constexpr std::string_view kCounts[] = {"one",   "two",   "three", "four", "five",   "six",
                                          "seven", "eight", "nine",  "ten",  "eleven", "twelve"};
  if (word == "a" || word == "an") return 1;
  const auto* found = std::ranges::find(kCounts, word);
  return found == std::end(kCounts) ? digits_of(word) : static_cast<int>(found - kCounts) + 1;
}

// -1 for "last", 0 for "this", 1 for "next".
std::optional<int> step_named(std::string_view word) {
  if (word == "last" || word == "past") return -1;
  if (word == "this") return 0;
  return word == "next" ? std::optional(1) : std::nullopt;
}

DateRange months_from(LocalDate first, int months) {
  return {first, date_of(add_months(first, months)) - chrono::days(1)};
}

DateRange week_from(LocalDate first) {
  return {first, first + chrono::days(6)};
}

std::optional<DateRange> relative_range(Words words, LocalDate today) {
  if (words.size() != 2) return std::nullopt;
  const std::optional<int> step = step_named(words[0]);
  const TimeUnit* unit = unit_named(words[1]);
  if (!step || unit == nullptr) return std::nullopt;
  if (unit->days == 7) return week_from(start_of_week(today, 1) + chrono::weeks(*step));
  if (unit->months == 0) return std::nullopt;
  return months_from(
      date_of(add_months(start_of_months(today, unit->months), *step * unit->months)),
      unit->months);
}

// 2025, 2025-03, 2025-q1 or 2025-w10.
std::optional<DateRange> numbered_range(std::string_view word) {
  const std::optional<int> year = digits_of(word.substr(0, 4));
  if (word.size() < 4 || !year) return std::nullopt;
  const auto from_month = [&](int month, int months) {
    return months_from(LocalDate(chrono::year(*year) / month / 1), months);
  };
  const std::string_view rest = word.substr(4);
  if (rest.empty()) return from_month(1, 12);
  const bool has_letter = rest.starts_with("-w") || rest.starts_with("-q");
  const int number = digits_of(rest.substr(has_letter ? 2 : 1)).value_or(0);
  if (rest[0] != '-' || number < 1) return std::nullopt;
  if (!has_letter) return number <= 12 ? std::optional(from_month(number, 1)) : std::nullopt;
  if (rest[1] == 'q')
    return number <= 4 ? std::optional(from_month((number * 3) - 2, 3)) : std::nullopt;
  const LocalDate monday = start_of_week(WeekOfYear{*year, number});
  return week_of_year(monday).year == *year ? std::optional(week_from(monday)) : std::nullopt;
}

// Alone, a weekday is the nearest one. Otherwise it lies in a week that begins on Sunday.
LocalDate weekday_near(LocalDate today, int weekday, std::optional<int> step) {
  const LocalDate first =
      step ? start_of_week(today, 0) + chrono::weeks(*step) : today - chrono::days(3);
  return first + (chrono::weekday(static_cast<unsigned>(weekday)) - chrono::weekday(first));
}

std::optional<LocalDate> named_day(Words words, LocalDate today) {
  const std::string_view first = words[0];
  if (words.size() == 1) {
    if (first == "today" || first == "now" || first == "tonight") return today;
    if (first == "tomorrow") return today + chrono::days(1);
    if (first == "yesterday") return today - chrono::days(1);
  }
  std::optional<int> step = step_named(first);
  if (step) {
    words = words.subspan(1);
  } else if (words.size() == 3 && words[2] == "week" && step_named(words[1])) {
    step = step_named(words[1]);
    words = words.first(1);
  }
  if (words.size() != 1) return std::nullopt;
  const std::optional<int> weekday = words[0] == "weekend" ? 6 : weekday_named(words[0]);
  return weekday ? std::optional(weekday_near(today, *weekday, step)) : std::nullopt;
}

// "25th may 2025", "may 25", "may", "5/25/2025", "2025/05/25"; a weekday may come first.
std::optional<LocalDate> calendar_day(Words words, LocalDate today) {
  std::optional<int> year, month;
  std::vector<int> numbers;
  for (const std::string_view word : words) {
    for (const std::string_view part : split(word, word.find('/') != word.npos ? "/" : ".")) {
      const std::string_view digits = part.substr(0, part.find_first_not_of("0123456789"));
      const std::string_view ending = part.substr(digits.size());
      const std::optional<int> number = digits_of(digits);
      if (number && digits.size() == 4 && ending.empty() && !year) {
        year = number;
      } else if (number && (ending.empty() || ending == "st" || ending == "nd" || ending == "rd" ||
                            ending == "th")) {
        numbers.push_back(*number);
      } else if (!month && month_named(part)) {
        month = month_named(part);
      } else if (!part.empty() && !weekday_named(part)) {
        return std::nullopt;
      }
    }
  }
  if (!month && numbers.size() == 2) {
    // The month is first, as in America, unless it cannot be.
    if (numbers[0] <= 12) std::swap(numbers[0], numbers[1]);
    month = numbers.back();
    numbers.pop_back();
  }
  const int day = numbers.empty() ? 1 : numbers[0];
  if (!month || *month > 12 || numbers.size() > 1 || day > 31) return std::nullopt;
  const chrono::year_month_day date =
      (year ? chrono::year(*year) : chrono::year_month_day(today).year()) / *month / day;
  return date.ok() ? std::optional(LocalDate(date)) : std::nullopt;
}

std::optional<LocalDate> one_day(Words words, LocalDate today);

// "in two weeks", "14 days ago", "+3 days", "2 days before next monday".
std::optional<LocalDate> shifted_day(Words words, LocalDate today) {
  int sign = words[0] == "-" || step_named(words[0]) == -1 ? -1 : 1;
  if (sign < 0 || words[0] == "in" || words[0] == "within" || words[0] == "+" ||
      words[0] == "next") {
    words = words.subspan(1);
  }
  int days = 0;
  int months = 0;
  const std::size_t given = words.size();
  while (!words.empty()) {
    const std::optional<int> count = count_named(words[0]);
    const std::size_t size = count ? 2 : 1;
    const TimeUnit* unit = size <= words.size() ? unit_named(words[size - 1]) : nullptr;
    if (unit == nullptr) break;
    days += count.value_or(1) * unit->days;
    months += count.value_or(1) * unit->months;
    words = words.subspan(size);
  }
  if (words.size() == given || months > kLargestCount) return std::nullopt;
  std::optional<LocalDate> from = today;
  if (!words.empty()) {
    const std::string_view word = words[0];
    const bool back = word == "ago" || word == "before" || word == "earlier";
    if (!back && word != "after" && word != "from" && word != "later") return std::nullopt;
    sign = back ? -1 : 1;
    if (words.size() > 1) from = one_day(words.subspan(1), today);
  }
  if (!from) return std::nullopt;
  return date_of(add_months(*from, sign * months)) + chrono::days(sign * days);
}

std::optional<LocalDate> one_day(Words words, LocalDate today) {
  if (words.empty()) return std::nullopt;
  if (const auto day = parse_iso_date(words[0]); day && words.size() == 1) return day;
  if (const auto day = named_day(words, today)) return day;
  if (const auto day = shifted_day(words, today)) return day;
  return calendar_day(words, today);
}

std::vector<std::string_view> date_words(std::string_view text) {
  std::vector<std::string_view> words;
  for (std::string_view word : split_words(text)) {
    if (word.ends_with(',')) word.remove_suffix(1);
    if (word.size() > 1 && (word[0] == '+' || word[0] == '-')) {
      words.push_back(word.substr(0, 1));
      word.remove_prefix(1);
    }
    const std::size_t digits = word.find_first_not_of("0123456789");
    if (digits > 0 && digits != word.npos && unit_named(word.substr(digits)) != nullptr) {
      words.push_back(word.substr(0, digits));
      word.remove_prefix(digits);
    }
    if (!word.empty() && word != "the" && word != "of" && word != "and") words.push_back(word);
  }
  return words;
}

}  // namespace

std::optional<LocalDate> take_iso_date(std::string_view& text) {
  for (; !text.empty(); text.remove_prefix(1)) {
    if (const auto date = parse_iso_date(text.substr(0, kIsoDateSize))) {
      text.remove_prefix(kIsoDateSize);
      return date;
    }
  }
  return std::nullopt;
}

std::optional<DateRange> parse_date_range(std::string_view text, LocalDate today) {
  const std::string lower = ascii_lower(text);
  const std::vector<std::string_view> words = date_words(lower);
  if (words.size() <= kMostDateWords) {
    if (const auto range = relative_range(words, today)) return range;
    if (const auto range = words.size() == 1 ? numbered_range(words[0]) : std::nullopt)
      return range;
    if (const auto day = one_day(words, today)) return DateRange{*day, *day};
  }
  // Other words may stand around these, as when a placeholder gave the name of a daily note.
  if (const auto first = take_iso_date(text)) {
    const LocalDate second = take_iso_date(text).value_or(*first);
    return DateRange{std::min(*first, second), std::max(*first, second)};
  }
  for (std::size_t cut = 2; words.size() <= kMostDateWords && cut + 2 <= words.size(); ++cut) {
    const auto first = calendar_day(Words(words).first(cut), today);
    const auto second =
        calendar_day(Words(words).subspan(cut + (words[cut] == "to" ? 1 : 0)), today);
    if (first && second) return DateRange{std::min(*first, *second), std::max(*first, *second)};
  }
  return std::nullopt;
}

}  // namespace vc::query::tasks
