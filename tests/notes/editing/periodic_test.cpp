#include <doctest/doctest.h>

#include "notes/periodic/note_template.h"

namespace vc::notes {
namespace {

using namespace std::chrono_literals;

LocalDate day_of(const char* date) {
  return parse_iso_date(date).value();
}

TEST_CASE("every day of a period names the same note") {
  const struct {
    vault::Period period;
    const char *first, *last;
    std::string format, path;
  } rows[] = {
      {vault::Period::daily, "2025-03-09", "2025-03-09", "YYYY/MM/DD ddd", "J/2025/03/09 Sun.md"},
      {vault::Period::weekly, "2024-12-29", "2025-01-04", "gggg-[W]ww", "J/2025-W01.md"},
      {vault::Period::weekly, "2024-12-29", "2025-01-04", "YYYY-[W]ww", "J/2025-W01.md"},
      {vault::Period::weekly, "2024-12-29", "2025-01-04", "YYYY/gggg-[W]ww", "J/2024/2025-W01.md"},
      {vault::Period::weekly, "2025-03-03", "2025-03-09", "GGGG-[W]WW", "J/2025-W10.md"},
      {vault::Period::weekly, "2025-03-09", "2025-03-15", "[Week of] YYYY-MM-DD",
       "J/Week of 2025-03-09.md"},
      {vault::Period::monthly, "2025-02-01", "2025-02-28", "YYYY-MM-DD", "J/2025-02-01.md"},
      {vault::Period::quarterly, "2025-04-01", "2025-06-30", "YYYY-[Q]Q MMM", "J/2025-Q2 Apr.md"},
      {vault::Period::yearly, "2025-01-01", "2025-12-31", "YYYY", "J/2025.md"},
  };
  for (const auto& row : rows) {
    const auto path_on = [&](LocalDate date) {
      return PeriodicNote{row.period, date, {.folder = "J", .format = row.format}}.path();
    };
    CHECK(path_on(day_of(row.first)) == row.path);
    CHECK(path_on(day_of(row.last)) == row.path);
    CHECK(path_on(day_of(row.last) + std::chrono::days(1)) != row.path);
  }
}

TEST_CASE("template variables") {
  const auto periodic = [](vault::Period period, const char* format) {
    return PeriodicNote{period, day_of("2025-01-31"), {.format = format}};
  };
  const struct {
    std::optional<PeriodicNote> note;
    std::string text, filled;
  } rows[] = {
      {{},
       "{{title}} {{date}} {{time}} {{date:MMM D}} {{time:h:mm a}}",
       "{{date}} 2030-06-15 14:05 Jun 15 2:05 pm"},
      {{},
       "<% tp %> {{yesterday}} {{date+x}} {{ {{{time}}} {{date",
       "<% tp %> {{yesterday}} {{date+x}} {{ {14:05} {{date"},
      {periodic(vault::Period::daily, "D.M."), "{{ DATE }} {{time}} {{yesterday}} {{tomorrow}}",
       "31.1. 14:05 30.1. 1.2."},
      {periodic(vault::Period::daily, "D.M."),
       "{{date+1M}} {{date -1w:DD}} {{time+10m:HH:mm}} {{date+1Q}} {{date-1y:YY}}",
       "28.2. 24 14:15 30.4. 24"},
      {periodic(vault::Period::weekly, "ww"), "{{date}} {{monday:MM-DD}} {{Saturday:MM-DD}}",
       "05 01-27 02-01"},
      {periodic(vault::Period::monthly, "YYYY-MM"),
       "{{month-1M}} {{quarter+1Q:MM-DD}} {{year:MM-DD}}", "2024-12 04-01 01-01"},
  };
  for (const auto& row : rows) {
    CHECK(fill_template(row.text, {"{{date}}", day_of("2030-06-15") + 14h + 5min, {}, row.note}) ==
          row.filled);
  }
}

}  // namespace
}  // namespace vc::notes
