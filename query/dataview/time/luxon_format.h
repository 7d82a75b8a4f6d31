// Luxon's formats, in American English: "yyyy-MM-dd", "cccc", "kkkk-'W'WW". They are not Moment's.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/calendar/calendar.h"

namespace vc::query::dataview {

// A run of one character, or what stands between single quotes.
struct FormatToken {
  std::string_view text;
  bool is_literal = false;
};
std::vector<FormatToken> format_tokens(std::string_view format);

// A token that Luxon does not know stays as it is written.
std::string format_date(LocalTime time, std::string_view format);

// What the format leaves out is taken from `now` if it is larger than all that is given.
std::optional<LocalTime> read_date(std::string_view text, std::string_view format, LocalTime now);

// The number that a token's letter stands for: 'M' gives the month.
int date_part(LocalTime time, char letter);

std::string zero_padded(double whole, std::size_t width);

}  // namespace vc::query::dataview
