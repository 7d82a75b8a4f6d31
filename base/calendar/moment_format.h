// Moment's date formats, which Obsidian and its plugins use: "dddd, D MMMM YYYY", "gggg-[W]ww",
// "LL".
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/calendar/calendar.h"
#include "base/calendar/date_locale.h"

namespace vc {

// A format that has been taken apart, to be used many times.
class MomentFormat {
 public:
  explicit MomentFormat(std::string_view format, const DateLocale& locale = {});

  std::string write(LocalTime time) const;
  // Whether it has a token that starts with one of these letters.
  bool uses(std::string_view letters) const;
  const DateLocale& locale() const { return locale_; }

 private:
  friend class MomentReader;

  struct Piece {
    std::string text;
    bool is_token = false;
    const std::vector<std::string_view>* names = nullptr;  // of the months or days
  };

  std::string spell(const Piece& token, long long number) const;
  std::string with_local_symbols(std::string text) const;

  DateLocale locale_;
  std::vector<Piece> pieces_;
};

inline std::string format_moment(std::string_view format, LocalTime time,
                                 const DateLocale& locale = {}) {
  return MomentFormat(format, locale).write(time);
}

// Finds the day that a text in some format names, from 1969 to 2068.
class MomentReader {
 public:
  explicit MomentReader(const MomentFormat& format);

  // The first day of the week, month or year, if that is all it says. Parts that repeat others,
  // such as the weekday beside a date, are not checked: write the day again for that.
  std::optional<LocalDate> read(std::string_view text) const;

 private:
  struct Field {
    char letter = 0;                     // of the token; '.' for the day of the year
    int first = 0;                       // the number of the first spelling
    std::vector<std::string> spellings;  // one, for literal text
  };

  std::vector<Field> fields_;
  WeekRule weeks_;
};

}  // namespace vc
