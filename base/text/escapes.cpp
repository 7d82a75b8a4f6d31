#include "base/text/escapes.h"

#include <array>
#include <cstdint>

#include "base/text/numbers.h"

namespace vc {

std::optional<char16_t> leading_escaped_unit(std::string_view text) {
  if (text.size() < kUnitEscapeSize || !text.starts_with("\\u")) return std::nullopt;
  return parse_number<std::uint16_t>(text.substr(2, 4), 16);
}

std::optional<char32_t> numbered_character(std::string_view number) {
  const bool has_x = number.starts_with('x') || number.starts_with('X');
  const std::uint32_t code =
      parse_number<std::uint32_t>(number.substr(has_x ? 1 : 0), has_x ? 16 : 10).value_or(0);
  if (code == 0 || code > 0x10FFFF || (code >= 0xD800 && code <= 0xDFFF)) return std::nullopt;
  return code;
}

std::optional<Entity> leading_entity(std::string_view text) {
  constexpr std::size_t kLongest = 10;
  constexpr auto kNames =
      std::to_array<std::string_view>({"amp", "lt", "gt", "quot", "apos", "nbsp"});
  constexpr std::u32string_view kMeanings = U"&<>\"'\u00A0";
  if (!text.starts_with('&')) return std::nullopt;
  const std::size_t end = text.substr(0, kLongest).find(';');
  if (end == std::string_view::npos) return std::nullopt;
  const std::string_view name = text.substr(1, end - 1);
  for (std::size_t index = 0; index < kNames.size(); ++index) {
    if (name == kNames[index]) return Entity{kMeanings[index], end + 1};
  }
  const auto numbered = name.starts_with('#') ? numbered_character(name.substr(1)) : std::nullopt;
  return numbered ? std::optional(Entity{*numbered, end + 1}) : std::nullopt;
}

}  // namespace vc
