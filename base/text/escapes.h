// How JavaScript and HTML spell a character that cannot stand as it is.
#pragma once

#include <cstddef>
#include <optional>
#include <string_view>

namespace vc {

inline constexpr std::size_t kUnitEscapeSize = 6;

// The UTF-16 unit of the "\uXXXX" that starts the text.
std::optional<char16_t> leading_escaped_unit(std::string_view text);

// The character that "38" or "x26" stands for in an entity. Never NUL or half a surrogate pair.
std::optional<char32_t> numbered_character(std::string_view number);

struct Entity {
  char32_t code_point = 0;
  std::size_t size = 0;
};

// The entity that starts the text: a number, or one of the few names that programs write.
std::optional<Entity> leading_entity(std::string_view text);

}  // namespace vc
