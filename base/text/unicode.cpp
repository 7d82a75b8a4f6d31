#include "base/text/unicode.h"

#include <fmt/core.h>
#include <utf8proc.h>

#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <cstring>
#include <memory>

#include "base/text/strings.h"

namespace vc {
namespace {

const utf8proc_uint8_t* as_utf8proc(const char* bytes) {
  return reinterpret_cast<const utf8proc_uint8_t*>(bytes);
}

bool is_invalid_byte(Utf8Char character) {
  return character.size == 1 && character.code_point == kReplacementCharacter;
}

std::size_t valid_prefix_size(std::string_view text) {
  constexpr std::size_t kBlock = 32;
  std::size_t at = 0;
  while (at < text.size()) {
    if (text.size() - at >= kBlock && is_ascii(text.substr(at, kBlock))) {
      at += kBlock;
      continue;
    }
    for (const std::size_t end = std::min(text.size(), at + kBlock); at < end;) {
      const Utf8Char character = decode_utf8(text, at);
      if (is_invalid_byte(character)) return at;
      at += character.size;
    }
  }
  return at;
}

// Joins `on_valid` of each valid run and `on_invalid` of each byte between them.
template <typename OnValid, typename OnInvalid>
std::string map_valid_runs(std::string_view text, OnValid on_valid, OnInvalid on_invalid) {
  std::string mapped;
  while (!text.empty()) {
    const std::size_t size = valid_prefix_size(text);
    if (size > 0) mapped += on_valid(text.substr(0, size));
    if (size == text.size()) break;
    mapped += on_invalid(text.substr(size, 1));
    text.remove_prefix(size + 1);
  }
  return mapped;
}

std::string_view unchanged(std::string_view text) {
  return text;
}

std::string composed(std::string_view valid) {
  utf8proc_uint8_t* output = nullptr;
  const utf8proc_ssize_t size =
      utf8proc_map(as_utf8proc(valid.data()), static_cast<utf8proc_ssize_t>(valid.size()), &output,
                   static_cast<utf8proc_option_t>(UTF8PROC_STABLE | UTF8PROC_COMPOSE));
  const std::unique_ptr<utf8proc_uint8_t, decltype(&std::free)> owner(output, &std::free);
  if (size < 0) return std::string(valid);
  return {reinterpret_cast<const char*>(output), static_cast<std::size_t>(size)};
}

// Leaves ASCII as it is. Most of a text with a few accents is that, and is copied in runs.
template <typename Convert>
std::string map_characters(std::string_view text, Convert convert) {
  constexpr std::size_t kRun = 16;
  std::string mapped;
  mapped.reserve(text.size());
  for (std::size_t at = 0; at < text.size();) {
    const std::size_t begin = at;
    while (at + kRun <= text.size() && is_ascii(text.substr(at, kRun))) at += kRun;
    while (at < text.size() && static_cast<unsigned char>(text[at]) < 0x80) ++at;
    mapped.append(text, begin, at - begin);
    if (at == text.size()) break;
    const Utf8Char character = decode_utf8(text, at);
    if (is_invalid_byte(character)) {
      mapped += text[at];
    } else {
      const auto code_point = static_cast<utf8proc_int32_t>(character.code_point);
      append_utf8(mapped, static_cast<char32_t>(convert(code_point)));
    }
    at += character.size;
  }
  return mapped;
}

}  // namespace

Utf8Char decode_utf8(std::string_view text, std::size_t offset) {
  const auto first = static_cast<unsigned char>(text[offset]);
  if (first < 0x80) return {first, 1};
  utf8proc_int32_t code_point = 0;
  const utf8proc_ssize_t size = utf8proc_iterate(
      as_utf8proc(&text[offset]), static_cast<utf8proc_ssize_t>(text.size() - offset), &code_point);
  if (size < 1) return {kReplacementCharacter, 1};
  return {static_cast<char32_t>(code_point), static_cast<std::size_t>(size)};
}

Utf8Char decode_utf8_before(std::string_view text, std::size_t offset) {
  std::size_t start = offset - 1;
  while (start > 0 && offset - start < 4 && is_utf8_continuation(text[start])) --start;
  const Utf8Char character = decode_utf8(text.substr(0, offset), start);
  return start + character.size == offset ? character : Utf8Char{kReplacementCharacter, 1};
}

void append_utf8(std::string& text, char32_t code_point) {
  auto scalar = static_cast<utf8proc_int32_t>(code_point);
  if (!utf8proc_codepoint_valid(scalar)) scalar = kReplacementCharacter;
  utf8proc_uint8_t bytes[4];
  const auto size = static_cast<std::size_t>(utf8proc_encode_char(scalar, bytes));
  text.append(reinterpret_cast<const char*>(bytes), size);
}

bool is_ascii(std::string_view text) {
  std::uint64_t bits = 0;
  for (; text.size() >= sizeof bits; text.remove_prefix(sizeof bits)) {
    std::uint64_t word = 0;
    std::memcpy(&word, text.data(), sizeof word);
    bits |= word;
  }
  for (const char byte : text) bits |= static_cast<unsigned char>(byte);
  return (bits & 0x8080808080808080) == 0;
}

bool is_valid_utf8(std::string_view text) {
  return valid_prefix_size(text) == text.size();
}

std::string to_valid_utf8(std::string_view text) {
  return map_valid_runs(text, unchanged, [](std::string_view) { return "\uFFFD"; });
}

std::string_view without_bom(std::string_view text) {
  return text.substr(text.starts_with(kByteOrderMark) ? kByteOrderMark.size() : 0);
}

std::size_t count_characters(std::string_view text) {
  std::size_t count = 0;
  for (std::size_t at = 0; at < text.size(); at += decode_utf8(text, at).size) ++count;
  return count;
}

std::size_t count_utf16_units(std::string_view text) {
  if (is_ascii(text)) return text.size();
  std::size_t count = 0;
  for (std::size_t at = 0; at < text.size();) {
    const std::size_t size = decode_utf8(text, at).size;
    count += size == 4 ? 2 : 1;
    at += size;
  }
  return count;
}

std::string_view first_characters(std::string_view text, std::size_t count) {
  std::size_t end = 0;
  for (; count > 0 && end < text.size(); --count) end += decode_utf8(text, end).size;
  return text.substr(0, end);
}

std::string quote(std::string_view text) {
  constexpr std::size_t kLongest = 200;
  const std::string_view shown = first_characters(text, kLongest);
  std::string quoted = "\"";
  // These are the cause of a mismatch that nobody could see.
  constexpr std::u32string_view kUnseen = U"\x7F\u00A0\u00AD\u200B\u202F\u2060\uFEFF";
  for (std::size_t at = 0; at < shown.size();) {
    const auto [c, size] = decode_utf8(shown, at);
    at += size;
    if (c == '\n') {
      quoted += "\\n";
    } else if (c < 0x20 || kUnseen.find(c) != std::u32string_view::npos) {
      quoted += fmt::format("\\u{:04x}", static_cast<int>(c));
    } else {
      if (c == '"' || c == '\\') quoted += '\\';
      append_utf8(quoted, c);
    }
  }
  return quoted + (shown.size() < text.size() ? "…\"" : "\"");
}

std::u16string to_utf16(std::string_view text) {
  std::u16string units;
  units.reserve(text.size());
  for (std::size_t at = 0; at < text.size();) {
    const auto [code_point, size] = decode_utf8(text, at);
    if (code_point < 0x10000) {
      units += static_cast<char16_t>(code_point);
    } else {
      units += static_cast<char16_t>(0xD800 + ((code_point - 0x10000) >> 10));
      units += static_cast<char16_t>(0xDC00 + (code_point & 0x3FF));
    }
    at += size;
  }
  return units;
}

std::string from_utf16(std::u16string_view units) {
  std::string text;
  text.reserve(units.size());
  for (std::size_t at = 0; at < units.size(); ++at) {
    char32_t code_point = units[at];
    if (code_point < 0x80) {
      text += static_cast<char>(code_point);
      continue;
    }
    if ((code_point & 0xFC00) == 0xD800 && at + 1 < units.size() &&
        (units[at + 1] & 0xFC00) == 0xDC00) {
      code_point = 0x10000 + ((code_point & 0x3FF) << 10) + (units[++at] & 0x3FF);
    }
    append_utf8(text, code_point);
  }
  return text;
}

std::string to_nfc(std::string_view text) {
  return is_ascii(text) ? std::string(text) : map_valid_runs(text, composed, unchanged);
}

std::string to_lower(std::string_view text) {
  return is_ascii(text) ? ascii_lower(text) : map_characters(ascii_lower(text), utf8proc_tolower);
}

std::string fold_case(std::string_view text) {
  if (is_ascii(text)) return ascii_lower(text);
  return map_characters(ascii_lower(to_nfc(text)), [](utf8proc_int32_t code_point) {
    constexpr utf8proc_int32_t kFinalSigma = 0x3C2;
    return code_point == kFinalSigma ? kFinalSigma + 1 : utf8proc_tolower(code_point);
  });
}

bool is_word_character(char32_t code_point) {
  const utf8proc_category_t category = utf8proc_category(static_cast<utf8proc_int32_t>(code_point));
  return category >= UTF8PROC_CATEGORY_LU && category <= UTF8PROC_CATEGORY_NO;
}

bool is_unicode_space(char32_t code_point) {
  if (code_point < 0x80) return is_ascii_space(static_cast<char>(code_point));
  const utf8proc_category_t category = utf8proc_category(static_cast<utf8proc_int32_t>(code_point));
  return category >= UTF8PROC_CATEGORY_ZS && category <= UTF8PROC_CATEGORY_ZP;
}

}  // namespace vc
