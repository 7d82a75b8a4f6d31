#include "notes/periodic/periodic_note.h"

#include <algorithm>

#include "base/text/paths.h"

namespace vc::notes {

namespace {

// A note that is named by its ISO week begins on Monday, whatever the locale says.
WeekRule weeks_named_by(const MomentFormat& format) {
  return format.uses("W") ? kIsoWeeks : format.locale().weeks();
}

LocalDate start_of_period(vault::Period period, LocalDate date, const MomentFormat& format) {
  switch (period) {
    case vault::Period::weekly:
      return start_of_week(date, weeks_named_by(format).first_day);
    case vault::Period::monthly:
      return start_of_months(date, 1);
    case vault::Period::quarterly:
      return start_of_months(date, 3);
    case vault::Period::yearly:
      return start_of_months(date, 12);
    case vault::Period::daily:
      break;
  }
  return date;
}

}  // namespace

std::string periodic_name(vault::Period period, LocalDate date, const MomentFormat& format) {
  LocalDate named = start_of_period(period, date, format);
  // "YYYY-[W]ww" on 29 December would name the first week of the old year, an existing note. Such
  // a week is named by a day of the year that its number belongs to.
  if (period == vault::Period::weekly && format.uses("Y") && format.uses("wW") &&
      !format.uses("DdeEgG")) {
    const WeekRule rule = weeks_named_by(format);
    const std::chrono::year year(week_of_year(named, rule).year);
    if (year != std::chrono::year_month_day(named).year()) {
      named += std::chrono::days(std::min(7 - rule.january_day, 6));
    }
  }
  return format.write(named);
}

LocalDate PeriodicNote::start_of(vault::Period unit) const {
  return start_of_period(unit, date, MomentFormat(settings.format, locale));
}

std::string PeriodicNote::path() const {
  return join_path(settings.folder,
                   periodic_name(period, date, MomentFormat(settings.format, locale)) + ".md");
}

}  // namespace vc::notes
