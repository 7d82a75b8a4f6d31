#include <doctest/doctest.h>

#include <string>

#include "base/calendar/moment_format.h"

namespace vc {
namespace {

using namespace std::chrono_literals;

LocalDate calendar_day(const char* date) {
  return parse_iso_date(date).value();
}

TEST_CASE("Moment formats") {
  const struct {
    const char* date;
    std::string format, text;
    const char* locale = "en";
  } rows[] = {
      {"2025-03-09", "YYYY YY Q M MM MMM MMMM", "2025 25 1 3 03 Mar March"},
      {"2025-03-09", "D DD Do DDD DDDD d dd ddd dddd e E", "9 09 9th 68 068 0 Su Sun Sunday 0 7"},
      {"2025-03-09", "w ww gg gggg W WW GG GGGG", "11 11 25 2025 10 10 25 2025"},
      {"2025-03-09", "H HH h hh m mm s ss A a", "14 14 2 02 5 05 7 07 PM pm"},
      {"2025-03-09", "w e", "10 6", "en-gb"},
      {"2024-12-29", "gggg-[W]ww GGGG-[W]WW", "2025-W01 2024-W52"},
      {"2021-01-01", "gggg-[W]ww GGGG-[W]WW", "2021-W01 2020-W53"},
      {"2025-01-22", "Do [of YYYY] \\D YYYY年[", "22nd of YYYY D 2025年["},
      {"2025-01-13", "Do", "13th"},
      {"2025-03-09", "L, LL, LT, S SSS SSSS", "03/09/2025, March 9, 2025, 2:05 PM, 0 042 0420"},
      {"2025-03-09", "[[[]YYYY-MM-DD[]]] [L] \\L", "[[2025-03-09]] L L"},
      {"2026-12-30", "gggg-[W]ww dddd", "2026-W53 Mittwoch", "de_DE.UTF-8"},
      {"2025-03-09", "MMMM", "март", "ru"},
      {"2025-03-09", "LL", "9 марта 2025 г.", "ru"},
      {"2025-03-09", "YYYY-MM-DD", "२०२५-०३-०९", "hi"},
      {"2019-05-01", "NNNNyo", "令和元年", "ja"},
      {"2025-03-09", "dddd", "星期日", "zh"},
  };
  for (const auto& row : rows) {
    const LocalTime time = calendar_day(row.date) + 14h + 5min + 7s + 42ms;
    CHECK(format_moment(row.format, time, DateLocale::named(row.locale).value()) == row.text);
  }
}

TEST_CASE("only real dates parse") {
  for (const char* text :
       {"2025-02-29", "2025-13-01", "2025-1-01", "2025-01-+1", "2025/01/01", ""}) {
    CHECK_FALSE(parse_iso_date(text).has_value());
  }
  CHECK(parse_iso_date("2024-02-29").has_value());
}

TEST_CASE("every locale reads back the days that it writes") {
  for (const DateLocale& locale : DateLocale::all()) {
    for (const char* pattern : {"YYYY/MMMM/DD dddd", "gggg-[W]ww-e", "YY.DDDD"}) {
      const MomentFormat format(pattern, locale);
      const MomentReader reader(format);
      for (const char* date : {"2026-12-30", "2027-01-02", "2024-02-29"}) {
        CAPTURE(locale.name());
        CHECK(reader.read(format.write(calendar_day(date))) == calendar_day(date));
      }
      CHECK_FALSE(reader.read("Shopping list").has_value());
    }
  }
}

}  // namespace
}  // namespace vc
