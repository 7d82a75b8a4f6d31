// Text in the order of JavaScript's localeCompare, which all three plugins sort by: `a A b é f`.
// Any bytes are accepted, and any thread may call.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace vc::query {

enum class Digits : std::uint8_t {
  as_characters,  // a10 before a9
  as_numbers,
};

// Below, at or above zero. Texts that differ only in Unicode form are equal.
int compare_by_locale(std::string_view a, std::string_view b, Digits digits);

// Bytes to sort many texts by. They read digits as numbers, and ignore case and accents.
std::string locale_key_ignoring_case(std::string_view text);

// As toUpperCase: "ß" gives "SS".
std::string to_upper(std::string_view text);

}  // namespace vc::query
