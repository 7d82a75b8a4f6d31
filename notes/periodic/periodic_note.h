// Which note stands for a day, week, month, quarter or year.
#pragma once

#include <string>

#include "base/calendar/moment_format.h"
#include "vault/settings.h"

namespace vc::notes {

// Without folder and extension.
std::string periodic_name(vault::Period period, LocalDate date, const MomentFormat& format);

struct PeriodicNote {
  vault::Period period = vault::Period::daily;
  LocalDate date;  // any day within the period
  vault::PeriodicSettings settings;
  DateLocale locale{};

  // The first day of the `unit` that holds the date.
  LocalDate start_of(vault::Period unit) const;
  // The same for every day of the period. Not yet through the gate.
  std::string path() const;
};

}  // namespace vc::notes
