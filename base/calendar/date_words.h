// One locale's words, for the code that writes and reads Moment's formats.
#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "base/regex.h"

namespace vc {

struct DateWords {
  using Cells = std::vector<std::string_view>;
  // Names in one grammatical case, for the formats that match. The last case has no pattern.
  struct NameCase {
    std::optional<Regex> formats;
    Cells names;
  };
  using Names = std::vector<NameCase>;

  Names months, short_months, weekdays, short_weekdays, shortest_weekdays;
  Cells long_formats;            // for LTS LT LLLL LLL LL L llll lll ll l
  std::vector<Cells> ordinals;   // for M Q D DDD d w W y: a letter a number, then the forms A, B...
  std::vector<Cells> meridiems;  // from which minute, capitals, small letters
  std::vector<Cells> eras;       // latest first: since, first year, short, long and narrow name
  Cells symbols;                 // for 0 to 9 and the comma
};

}  // namespace vc
