#include "drawing/text/characters.h"

#include <hb.h>
#include <utf8proc.h>

#include "base/text/strings.h"
#include "base/text/unicode.h"

namespace vc::drawing {
namespace {

const utf8proc_property_t& properties_of(char32_t character) {
  return *utf8proc_get_property(static_cast<utf8proc_int32_t>(character));
}

bool finds_right_to_left(std::string_view text, bool first_letter_only) {
  for (std::size_t at = 0; at < text.size();) {
    const auto [character, size] = decode_utf8(text, at);
    const int direction = properties_of(character).bidi_class;
    if (direction == UTF8PROC_BIDI_CLASS_R || direction == UTF8PROC_BIDI_CLASS_AL) return true;
    if (direction == UTF8PROC_BIDI_CLASS_L && first_letter_only) break;
    at += size;
  }
  return false;
}

}  // namespace

std::size_t first_grapheme_size(std::string_view text) {
  Utf8Char current = decode_utf8(text, 0);
  std::size_t size = current.size;
  utf8proc_int32_t state = 0;
  while (size < text.size()) {
    const Utf8Char next = decode_utf8(text, size);
    if (utf8proc_grapheme_break_stateful(static_cast<utf8proc_int32_t>(current.code_point),
                                         static_cast<utf8proc_int32_t>(next.code_point), &state)) {
      break;
    }
    size += next.size;
    current = next;
  }
  return size;
}

bool is_pictograph(char32_t character) {
  const unsigned kind = properties_of(character).boundclass;
  return kind == UTF8PROC_BOUNDCLASS_EXTENDED_PICTOGRAPHIC ||
         kind == UTF8PROC_BOUNDCLASS_REGIONAL_INDICATOR;
}

bool is_invisible(char32_t character) {
  const utf8proc_property_t& properties = properties_of(character);
  return properties.ignorable != 0 || properties.category == UTF8PROC_CATEGORY_CC ||
         properties.category == UTF8PROC_CATEGORY_ZL || properties.category == UTF8PROC_CATEGORY_ZP;
}

bool is_combining_mark(char32_t character) {
  const int category = properties_of(character).category;
  return category == UTF8PROC_CATEGORY_MN || category == UTF8PROC_CATEGORY_ME;
}

bool is_cjk_letter(char32_t character) {
  if (character < 0x1100) return false;
  const hb_script_t script = hb_unicode_script(hb_unicode_funcs_get_default(), character);
  return script == HB_SCRIPT_HAN || script == HB_SCRIPT_HIRAGANA || script == HB_SCRIPT_KATAKANA ||
         script == HB_SCRIPT_HANGUL;
}

bool has_right_to_left(std::string_view text) {
  return finds_right_to_left(text, false);
}

bool starts_right_to_left(std::string_view text) {
  return finds_right_to_left(text, true);
}

bool asks_for_emoji(std::string_view grapheme) {
  return contains(grapheme, "\uFE0F");
}

double assumed_width(std::string_view grapheme) {
  constexpr double kEmoji = 1.25;  // Noto Color Emoji's; no common emoji font is much wider
  constexpr double kLetter = 0.6;
  if (asks_for_emoji(grapheme) || is_pictograph(decode_utf8(grapheme, 0).code_point)) return kEmoji;
  double width = 0;
  for (std::size_t at = 0; at < grapheme.size();) {
    const auto [character, size] = decode_utf8(grapheme, at);
    if (properties_of(character).charwidth == 2) return 1;
    if (!is_invisible(character) && !is_combining_mark(character)) width += kLetter;
    at += size;
  }
  return width;
}

}  // namespace vc::drawing
