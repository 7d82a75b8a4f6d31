#include "base/calendar/date_locale.h"

#include <algorithm>
#include <array>
#include <cstdlib>
#include <iterator>
#include <mutex>
#include <string>

#include "base/calendar/date_words.h"
#include "base/text/strings.h"

namespace vc {
namespace {

// Each text is lines of cells between tabs, as cmake/moment/table.mjs wrote them.
struct MomentRow {
  const char* name;
  WeekRule weeks;
  const char *months, *short_months, *weekdays, *short_weekdays, *shortest_weekdays;
  const char *long_formats, *ordinals, *meridiems, *eras, *symbols;
};

constexpr MomentRow kMomentRows[] = {
#include "moment_locales.inc"
};

std::vector<DateWords::Cells> table_cells(std::string_view text) {
  std::vector<DateWords::Cells> lines;
  for (const std::string_view line : split(text, "\n")) lines.push_back(split(line, "\t"));
  return lines;
}

DateWords::Names name_cases(std::string_view text) {
  DateWords::Names cases;
  for (const DateWords::Cells& cells : table_cells(text)) {
    cases.push_back({cells[0].empty() ? std::nullopt : std::optional(*Regex::compile(cells[0])),
                     {cells.begin() + 1, cells.end()}});
  }
  return cases;
}

}  // namespace

DateLocale DateLocale::of_row(std::size_t row) {
  DateLocale locale;
  locale.row_ = row;
  locale.weeks_ = kMomentRows[row].weeks;
  return locale;
}

std::optional<DateLocale> DateLocale::named(std::string_view name) {
  const std::string tag =
      replace_all(ascii_lower(name.substr(0, name.find_first_of(".@"))), "_", "-");
  const std::string language =
      tag == "no" || tag.starts_with("no-") ? "nb" : tag.substr(0, tag.find('-'));
  for (const int closeness : {2, 1, 0}) {
    const auto* row = std::ranges::find_if(kMomentRows, [&](const MomentRow& each) {
      const std::string_view known = each.name;
      if (closeness == 0) return known.substr(0, known.find('-')) == language;
      return known == (closeness == 2 ? tag : language);
    });
    if (row != std::end(kMomentRows)) return of_row(static_cast<std::size_t>(row - kMomentRows));
  }
  return std::nullopt;
}

DateLocale DateLocale::of_system() {
  for (const char* variable : {"LC_ALL", "LC_TIME", "LANG"}) {
    const char* value = std::getenv(variable);
    if (value != nullptr && *value != '\0') return named(value).value_or(DateLocale());
  }
  return {};
}

std::vector<DateLocale> DateLocale::all() {
  std::vector<DateLocale> locales(std::size(kMomentRows));
  for (std::size_t row = 0; row < locales.size(); ++row) locales[row] = of_row(row);
  return locales;
}

std::string_view DateLocale::name() const {
  return kMomentRows[row_].name;
}

const DateWords& DateLocale::words() const {
  static std::array<std::once_flag, std::size(kMomentRows)> unpacked;
  static std::array<DateWords, std::size(kMomentRows)> locales;
  std::call_once(unpacked[row_], [this] {
    const MomentRow& row = kMomentRows[row_];
    locales[row_] = {name_cases(row.months),
                     name_cases(row.short_months),
                     name_cases(row.weekdays),
                     name_cases(row.short_weekdays),
                     name_cases(row.shortest_weekdays),
                     split(row.long_formats, "\t"),
                     table_cells(row.ordinals),
                     table_cells(row.meridiems),
                     table_cells(row.eras),
                     split(row.symbols, "\t")};
  });
  return locales[row_];
}

DateLocale DateLocale::with_week_start(int first_day) const {
  DateLocale moved = *this;
  moved.weeks_ = {first_day, weeks_.january_day + first_day - weeks_.first_day};
  return moved;
}

std::string_view english_month(int month) {
  return DateLocale().words().months[0].names[static_cast<std::size_t>(month - 1)];
}

std::string_view english_weekday(int day) {
  return DateLocale().words().weekdays[0].names[static_cast<std::size_t>(day % 7)];
}

std::optional<int> month_named(std::string_view lower_case_word) {
  for (int month = 1; month <= 12 && lower_case_word.size() >= 3; ++month) {
    if (ascii_lower(english_month(month)).starts_with(lower_case_word)) return month;
  }
  return std::nullopt;
}

std::optional<int> weekday_named(std::string_view lower_case_word) {
  for (int day = 1; day <= 7 && lower_case_word.size() >= 2; ++day) {
    if ((ascii_lower(english_weekday(day)) + 's').starts_with(lower_case_word)) return day;
  }
  return std::nullopt;
}

}  // namespace vc
