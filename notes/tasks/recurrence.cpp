#include "notes/tasks/recurrence.h"

#include <fmt/core.h>

#include <algorithm>
#include <cstdlib>
#include <iterator>
#include <vector>

#include "base/calendar/moment_format.h"
#include "base/text/strings.h"

namespace vc::notes {

namespace chrono = std::chrono;

namespace {

using Unit = Recurrence::Unit;

constexpr std::string_view kRecurrenceUnits[] = {"day", "week", "month", "year"};
constexpr int kLongestInterval = 9999;
// The calendar repeats within this many periods of any length.
constexpr int kPeriodsToTry = 400;

class RuleWords {
 public:
  explicit RuleWords(std::string_view rule) : words_(split_words(rule)) {
    std::erase_if(words_, [](std::string_view word) {
      return word == "and" || word == "or" || word == "the" || word == "on" || word == "in" ||
             word == "of";
    });
  }

  std::string_view peek() const { return at_ < words_.size() ? words_[at_] : ""; }

  // In the singular or the plural.
  bool take(std::string_view word) {
    return taken(peek() == word ||
                 (peek().ends_with('s') && peek().substr(0, peek().size() - 1) == word));
  }

  std::optional<int> take(std::optional<int> (*read)(std::string_view)) {
    const std::optional<int> number = read(peek());
    taken(number.has_value());
    return number;
  }

 private:
  bool taken(bool fits) {
    at_ += fits ? 1 : 0;
    return fits;
  }

  std::vector<std::string_view> words_;
  std::size_t at_ = 0;
};

std::optional<int> rule_count(std::string_view word) {
  const std::int64_t number = parse_integer(word).value_or(0);
  return number > 0 && number <= kLongestInterval ? std::optional(static_cast<int>(number))
                                                  : std::nullopt;
}

std::optional<int> rule_ordinal(std::string_view word) {
  constexpr std::string_view kWords[] = {"last", "", "first", "second", "third"};
  if (word.size() < 3) return std::nullopt;
  const auto* found = std::ranges::find(kWords, word);
  if (found != std::end(kWords)) return static_cast<int>(found - kWords) - 1;
  const std::string_view ending = word.substr(word.size() - 2);
  if (ending != "st" && ending != "nd" && ending != "rd" && ending != "th") return std::nullopt;
  return rule_count(word.substr(0, word.size() - 2));
}

void add_working_days(Recurrence& rule) {
  for (int day = 1; day <= 5; ++day) rule.weekdays.emplace(day, 0);
}

// One of the days, weeks or months that the rule is limited to.
bool take_limit(RuleWords& words, Recurrence& rule) {
  if (auto nth = words.take(rule_ordinal)) {
    if (*nth > 0 && words.take("last")) *nth = -*nth;
    if (const auto day = words.take(weekday_named)) {
      rule.weekdays.emplace(*day, *nth);
    } else {
      words.take("day");
      rule.month_days.insert(*nth);
    }
  } else if (const auto day = words.take(weekday_named)) {
    rule.weekdays.emplace(*day, 0);
  } else if (const auto month = words.take(month_named)) {
    rule.months.insert(*month);
  } else if (words.take("weekday")) {
    add_working_days(rule);
  } else if (rule.unit == Unit::year && words.take("week")) {
    while (const auto week = words.take(rule_count)) rule.weeks.insert(*week);
  } else {
    return false;
  }
  return true;
}

// "march 3 2027" or "3rd march 2027".
std::optional<LocalDate> take_last_day(RuleWords& words) {
  std::optional<int> month = words.take(month_named);
  std::optional<int> day = words.take(rule_ordinal);
  if (!day) day = words.take(rule_count);
  if (!month) month = words.take(month_named);
  return parse_iso_date(
      fmt::format("{}-{:02}-{:02}", words.peek(), month.value_or(0), day.value_or(0)));
}

// `index` counts from 0 among `count`, and `nth` from 1 or from -1.
bool is_nth(int nth, long long index, long long count) {
  return nth == index + 1 || nth == index - count;
}

bool fits_weekdays(const Recurrence& rule, LocalDate day) {
  const int span = rule.unit == Unit::year && rule.months.empty() ? 12 : 1;
  const LocalDate first = start_of_months(day, span);
  const long long before = (day - first).count() / 7;
  const long long behind = ((date_of(add_months(first, span)) - day).count() - 1) / 7;
  return std::ranges::any_of(rule.weekdays, [&](const std::pair<int, int>& wanted) {
    return static_cast<int>(chrono::weekday(day).iso_encoding()) == wanted.first &&
           (wanted.second == 0 || rule.unit < Unit::month ||
            is_nth(wanted.second, before, before + behind + 1));
  });
}

bool fits_rule(const Recurrence& rule, LocalDate day, LocalDate last) {
  const chrono::year_month_day civil(day);
  const unsigned length =
      static_cast<unsigned>((civil.year() / civil.month() / chrono::last).day());
  const auto is_month_day = [&](int nth) {
    return is_nth(nth, static_cast<unsigned>(civil.day()) - 1, length);
  };
  if (!rule.months.empty() &&
      !rule.months.contains(static_cast<int>(static_cast<unsigned>(civil.month())))) {
    return false;
  }
  if (!rule.weeks.empty() && !rule.weeks.contains(week_of_year(day).number)) return false;
  if (!rule.month_days.empty() && std::ranges::none_of(rule.month_days, is_month_day)) return false;
  if (!rule.weekdays.empty()) return fits_weekdays(rule, day);
  if (!rule.month_days.empty() || !rule.weeks.empty() || rule.unit == Unit::day) return true;
  // What the rule leaves open is as it was last time.
  if (rule.unit == Unit::week) return chrono::weekday(day) == chrono::weekday(last);
  const chrono::year_month_day was(last);
  return (rule.unit == Unit::month || !rule.months.empty() || civil.month() == was.month()) &&
         civil.day() == std::min(was.day(), chrono::day(length));
}

LocalDate period_start(Unit unit, LocalDate first, int periods) {
  if (unit == Unit::day) return first + chrono::days(periods);
  if (unit == Unit::week) return start_of_week(first, 1) + chrono::weeks(periods);
  const int months = unit == Unit::month ? 1 : 12;
  return date_of(add_months(start_of_months(first, months), months * periods));
}

std::string nth_text(int nth) {
  if (nth == -1) return "last";
  const int number = std::abs(nth);
  constexpr std::string_view kEndings[] = {"th", "st", "nd", "rd"};
  const int ending = number % 100 / 10 == 1 || number % 10 > 3 ? 0 : number % 10;
  return fmt::format("{}{}{}", number, kEndings[ending], nth < 0 ? " last" : "");
}

std::string listed_with(std::vector<std::string> items, std::string_view last_joint) {
  if (items.size() < 2) return join(items, "");
  const std::string last = std::move(items.back());
  items.pop_back();
  return fmt::format("{}{}{}", join(items, ", "), last_joint, last);
}

}  // namespace

std::optional<Recurrence> Recurrence::parse(std::string_view rule) {
  const std::string lower = replace_all(replace_all(ascii_lower(rule), ",", " "), "!", " ");
  RuleWords words(lower);
  if (!words.take("every")) return std::nullopt;
  Recurrence parsed{.interval = words.take(rule_count).value_or(1),
                    .when_done = trim(lower).ends_with(" when done")};
  const auto* unit = std::ranges::find_if(kRecurrenceUnits,
                                          [&](std::string_view name) { return words.take(name); });
  if (unit != std::end(kRecurrenceUnits)) {
    parsed.unit = static_cast<Unit>(unit - kRecurrenceUnits);
  } else if (month_named(words.peek())) {
    parsed.unit = Unit::year;
  } else if (weekday_named(words.peek()) || words.peek().starts_with("weekday")) {
    parsed.unit = Unit::week;
  } else {
    return std::nullopt;
  }
  while (parsed.unit != Unit::day && take_limit(words, parsed)) continue;
  if (words.take("until")) parsed.until = take_last_day(words);
  return parsed;
}

std::optional<LocalDate> Recurrence::after(LocalDate last) const {
  const LocalDate end_of_time = until.value_or(LocalDate(chrono::year(9999) / 12 / 31));
  const int tries = unit == Unit::year ? kPeriodsToTry : 12 * kPeriodsToTry;
  for (int turn = 0; turn <= tries; ++turn) {
    const LocalDate begin = period_start(unit, last, turn * interval);
    if (begin > end_of_time) break;
    const LocalDate end = period_start(unit, last, (turn * interval) + 1);
    for (LocalDate day = std::max(begin, last + chrono::days(1)); day < end;
         day += chrono::days(1)) {
      if (day <= end_of_time && fits_rule(*this, day, last)) return day;
    }
  }
  return std::nullopt;
}

std::string Recurrence::text() const {
  std::vector<std::string> month_names, days, plain_weekdays, counted_weekdays, week_numbers;
  for (const int month : months) month_names.emplace_back(english_month(month));
  for (const int week : weeks) week_numbers.push_back(std::to_string(week));
  // Those counted from the start come first.
  for (auto day = month_days.lower_bound(0); day != month_days.end(); ++day)
    days.push_back(nth_text(*day));
  for (auto day = std::make_reverse_iterator(month_days.lower_bound(0)); day != month_days.rend();
       ++day) {
    days.push_back(nth_text(*day));
  }
  for (const auto& [day, nth] : weekdays) {
    if (nth == 0) plain_weekdays.emplace_back(english_weekday(day));
    if (nth != 0)
      counted_weekdays.push_back(fmt::format("{} {}", nth_text(nth), english_weekday(day)));
  }
  const bool working_days = plain_weekdays.size() == 5 && weekdays.rbegin()->first == 5;
  const std::string_view unit_name = kRecurrenceUnits[static_cast<std::size_t>(unit)];

  std::string words = "every ";
  if (interval == 1 && unit == Unit::week && (working_days || plain_weekdays.size() == 7)) {
    words += working_days ? "weekday" : "day";
    plain_weekdays.clear();
  } else if (interval == 1 && unit >= Unit::month && !months.empty()) {
    words += listed_with(std::exchange(month_names, {}), " and ");
  } else {
    words += interval == 1 ? std::string(unit_name) : fmt::format("{} {}s", interval, unit_name);
  }
  if (!month_names.empty()) words += " in " + listed_with(month_names, " and ");
  if (!plain_weekdays.empty())
    words += " on " + (working_days ? "weekdays" : join(plain_weekdays, ", "));
  if (!days.empty())
    words += (plain_weekdays.empty() ? " on the " : " the ") + listed_with(days, " and ");
  if (!counted_weekdays.empty()) words += " on the " + listed_with(counted_weekdays, " and ");
  if (!weeks.empty()) words += " in week " + listed_with(week_numbers, " and ");
  if (until) words += format_moment("[ until] LL", *until);
  return when_done ? words + " when done" : words;
}

}  // namespace vc::notes
