#pragma once

#include <charconv>
#include <optional>
#include <string_view>

namespace vc {

// The whole of `text`, if it is a number that the type can hold. An integer may be given a base.
// No sign but '-' is read; "inf" and "nan" are, for a floating type.
template <typename Number, typename... Base>
std::optional<Number> parse_number(std::string_view text, Base... base) {
  Number number{};
  const char* const end = text.data() + text.size();
  const auto [stop, failure] = std::from_chars(text.data(), end, number, base...);
  return failure == std::errc() && stop == end ? std::optional(number) : std::nullopt;
}

// Whether it is exactly so many hex digits, in lower case.
constexpr bool is_hex(std::string_view text, std::size_t digits) {
  return text.size() == digits &&
         text.find_first_not_of("0123456789abcdef") == std::string_view::npos;
}

}  // namespace vc
