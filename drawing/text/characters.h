// What measuring and wrapping need to know about characters.
#pragma once

#include <cstddef>
#include <string_view>

namespace vc::drawing {

// The size in bytes of the first character as a reader sees it, with its accents and joiners.
std::size_t first_grapheme_size(std::string_view text);

// A pictograph or half of a flag.
bool is_pictograph(char32_t character);
// Takes no room and draws nothing: a control character, a joiner, a direction mark.
bool is_invisible(char32_t character);
bool is_combining_mark(char32_t character);
// Han, Hiragana, Katakana or Hangul.
bool is_cjk_letter(char32_t character);
bool has_right_to_left(std::string_view text);
// Whether the first letter is of such a script, which sets the direction of the line.
bool starts_right_to_left(std::string_view text);

// Whether the grapheme asks to be shown as a colour emoji, whatever the text's font holds.
bool asks_for_emoji(std::string_view grapheme);
// In ems, for a grapheme that no bundled font covers.
double assumed_width(std::string_view grapheme);

}  // namespace vc::drawing
