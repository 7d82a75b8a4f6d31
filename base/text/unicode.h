#pragma once

// Every function accepts any bytes. An invalid byte counts as one character, U+FFFD.

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

namespace vc {

inline constexpr char32_t kReplacementCharacter = 0xFFFD;
inline constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF";

struct Utf8Char {
  char32_t code_point;
  std::size_t size;  // in bytes, at least 1
};

constexpr bool is_utf8_continuation(char byte) {
  return (static_cast<unsigned char>(byte) & 0xC0) == 0x80;
}

// The character that starts at `offset`, and the one that ends there. Both must exist.
Utf8Char decode_utf8(std::string_view text, std::size_t offset);
Utf8Char decode_utf8_before(std::string_view text, std::size_t offset);
void append_utf8(std::string& text, char32_t code_point);

bool is_ascii(std::string_view text);
bool is_valid_utf8(std::string_view text);
std::string to_valid_utf8(std::string_view text);
std::string_view without_bom(std::string_view text);

std::size_t count_characters(std::string_view text);
std::size_t count_utf16_units(std::string_view text);
std::string_view first_characters(std::string_view text, std::size_t count);
// In double quotes and safe on one line of a message or log: escaped, and cut when long.
std::string quote(std::string_view text);

std::u16string to_utf16(std::string_view text);
// A lone surrogate becomes U+FFFD.
std::string from_utf16(std::u16string_view units);

// These keep invalid bytes as they are.
std::string to_nfc(std::string_view text);
std::string to_lower(std::string_view text);
// Equal for names and tags that differ only in case or Unicode form.
std::string fold_case(std::string_view text);

// A letter, digit or mark of any script.
bool is_word_character(char32_t code_point);
bool is_unicode_space(char32_t code_point);

}  // namespace vc
