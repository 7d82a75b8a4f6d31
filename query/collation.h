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

// Reads digits as numbers, and ignores case and accents.
int compare_by_locale_ignoring_case(std::string_view a, std::string_view b);
// Bytes that order in the same way, for sorting many texts.
std::string locale_key_ignoring_case(std::string_view text);

// As toUpperCase: "ß" gives "SS".
std::string to_upper(std::string_view text);

}  // namespace vc::query
