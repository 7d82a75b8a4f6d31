// Which note stands for a day, week, month, quarter or year.
#pragma once

#include <string>

#include "notes/periodic/calendar.h"
#include "vault/settings.h"

namespace vc {

struct PeriodicNote {
  Period period = Period::daily;
  LocalDate date;  // any day within the period
  PeriodicSettings settings;

  // The first day of the `unit` that holds the date.
  LocalDate start_of(Period unit) const;
  // The same for every day of the period. Not yet through the gate.
  std::string path() const;
};

}  // namespace vc
