#include "notes/periodic/periodic_note.h"

#include "base/text/paths.h"

namespace vc::notes {

LocalDate PeriodicNote::start_of(vault::Period unit) const {
  const std::chrono::year_month_day civil(date);
  const auto month = static_cast<int>(static_cast<unsigned>(civil.month()));
  switch (unit) {
    case vault::Period::weekly:
      // A note that is named by its ISO week begins on Monday, whatever the locale says.
      return start_of_week(date,
                           moment_format_uses(settings.format, "W") ? 1 : settings.week_start);
    case vault::Period::monthly:
      return LocalDate(civil.year() / month / 1);
    case vault::Period::quarterly:
      return LocalDate(civil.year() / (month - ((month - 1) % 3)) / 1);
    case vault::Period::yearly:
      return LocalDate(civil.year() / 1 / 1);
    case vault::Period::daily:
      break;
  }
  return date;
}

std::string PeriodicNote::path() const {
  LocalDate named = start_of(period);
  // "YYYY-[W]ww" on 29 December would name the first week of the old year, an existing note. Such
  // a week is named by the day that decides its number.
  if (period == vault::Period::weekly && moment_format_uses(settings.format, "Y") &&
      moment_format_uses(settings.format, "wW") && !moment_format_uses(settings.format, "DdeEgG")) {
    const LocalDate deciding =
        named + std::chrono::days(moment_format_uses(settings.format, "W") ? 3 : 6);
    if (std::chrono::year_month_day(deciding).year() != std::chrono::year_month_day(named).year()) {
      named = deciding;
    }
  }
  return join_path(settings.folder,
                   format_moment(settings.format, named, settings.week_start) + ".md");
}

}  // namespace vc::notes
