#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace vc {

std::string hex_encode(std::string_view bytes);
// 0 to 15, or -1 for no hex digit.
int hex_digit_value(char digit);

std::string base64_encode(std::string_view bytes);
// The URL-safe alphabet, without padding.
std::string base64url_encode(std::string_view bytes);
// Either alphabet. Whitespace is skipped and padding is optional.
std::optional<std::string> base64_decode(std::string_view text);

// Encodes every byte but ASCII letters, digits, `-._~` and those in `keep`.
std::string percent_encode(std::string_view text, std::string_view keep = {});
// A `%` without two hex digits stays, and so does `+`.
std::string percent_decode(std::string_view text);

}  // namespace vc
