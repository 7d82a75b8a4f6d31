// How a language writes dates and counts weeks, as Moment has it.
#pragma once

#include <cstddef>
#include <optional>
#include <string_view>
#include <vector>

#include "base/calendar/calendar.h"

namespace vc {

struct DateWords;  // base/calendar/date_words.h

// Cheap to copy. The default is American English.
class DateLocale {
 public:
  // The nearest one to "de-at", "pt_BR.UTF-8" and the like.
  static std::optional<DateLocale> named(std::string_view name);
  // From LC_ALL, LC_TIME or LANG.
  static DateLocale of_system();
  // English first, then each language before its regions.
  static std::vector<DateLocale> all();

  std::string_view name() const;
  const DateWords& words() const;
  WeekRule weeks() const { return weeks_; }

  // As the Calendar plugin moves it: the day that decides a week's year stays the same weekday.
  DateLocale with_week_start(int first_day) const;

 private:
  static DateLocale of_row(std::size_t row);

  std::size_t row_ = 0;
  WeekRule weeks_{};
};

// Months count from 1, and weekdays from 1 for Monday.
std::string_view english_month(int month);
std::string_view english_weekday(int day);
// By the English name, or the start of it.
std::optional<int> month_named(std::string_view lower_case_word);
std::optional<int> weekday_named(std::string_view lower_case_word);

}  // namespace vc
