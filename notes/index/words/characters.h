// What search makes of each character. Safe to use from any thread.
#pragma once

#include <array>
#include <cstdint>

namespace vc::notes {

enum class CharacterClass : std::uint8_t {
  separator,
  word,     // a letter, digit or mark of a script that puts spaces between its words
  unspaced  // Chinese, Japanese, Korean, Thai and the like, where a word has no visible end
};

struct CharacterRule {
  std::array<char, 12> folded{};  // UTF-8 without case and accents; an accent alone gives nothing
  std::uint8_t folded_size = 0;
  bool expands = false;  // into several characters, as "ß" does
  CharacterClass character_class = CharacterClass::separator;
  bool joins_previous = false;  // a voicing mark or Hangul letter that composes with what precedes
};

// The table is worked out a page at a time, for the scripts that a vault really uses.
const CharacterRule& character_rule(char32_t code_point);

// The one character for the two, or 0.
char32_t compose_characters(char32_t first, char32_t second);

}  // namespace vc::notes
