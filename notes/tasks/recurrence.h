// The rule of a recurring task: "every 2 weeks on Friday", "every month on the last when done".
#pragma once

#include <chrono>
#include <cstdint>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <utility>

#include "base/calendar/calendar.h"

namespace vc::notes {

// What the words mean is RFC 5545's, with weeks from Monday.
struct Recurrence {
  enum class Unit : std::uint8_t { day, week, month, year };

  static std::optional<Recurrence> parse(std::string_view rule);

  // The first day after `last` that fits; nothing if none ever does. A rule that names no day moves
  // to the end of a month that is too short, and one that does skips that month.
  std::optional<LocalDate> after(LocalDate last) const;

  // The standard wording, which queries search and group by.
  std::string text() const;

  Unit unit = Unit::day;
  int interval = 1;
  bool when_done = false;
  std::optional<LocalDate> until{};
  std::set<int> months{};                    // from 1
  std::set<int> month_days{};                // -1 is the last
  std::set<int> weeks{};                     // of the year
  std::set<std::pair<int, int>> weekdays{};  // from 1 for Monday; and which one of them, or 0
};

}  // namespace vc::notes
