// Measures and wraps text as Excalidraw does, in Excalidraw's own fonts.
// Results depend on the bundled fonts alone, so they are the same on every machine: a character
// that none of them covers counts by a fixed rule. Everything here may be called from any thread.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "base/result.h"

namespace vc::drawing {

class FontStack;

// Values of a text element's `fontFamily`. Any other value is measured like Helvetica.
namespace font_family {
constexpr int kVirgil = 1;
constexpr int kHelvetica = 2;
constexpr int kCascadia = 3;
constexpr int kExcalifont = 5;
constexpr int kNunito = 6;
constexpr int kLilitaOne = 7;
constexpr int kComicShanns = 8;
constexpr int kLiberationSans = 9;
}  // namespace font_family

// The `lineHeight` that Excalidraw gives new text of this family.
double default_line_height(int family);

// The lines of a text element. LF, CRLF and CR each end one.
std::vector<std::string_view> text_lines(std::string_view text);

struct TextStyle {
  int family = font_family::kExcalifont;
  double size = 20;
  double line_height = 1.25;  // a multiple of `size`
};

// The oldest files have no family and size, but a CSS font such as "20px Virgil".
TextStyle with_css_font(TextStyle style, std::string_view font);

struct TextSize {
  double width = 0;
  double height = 0;
};

// Measures text of one style. Cheap to make and to copy.
class TextRuler {
 public:
  // Loads the family on first use. Fails only if the program's fonts are not installed.
  static Result<TextRuler> open(const TextStyle& style = {});

  const TextStyle& style() const { return style_; }

  // The `width` and `height` of a text element that shows `text` with its line breaks as they are.
  TextSize measure(std::string_view text) const;

  // Turns an element's `originalText` into its `text`, for a room `max_width` wide.
  std::string wrap(std::string_view text, double max_width) const;

  // The width of the widest piece that `wrap` keeps whole if it can: a narrower room splits a word.
  double widest_word(std::string_view text) const;

  // False if some of `text` falls to a system font in Excalidraw, whose widths vary by machine.
  bool is_exact(std::string_view text) const;

  // How far the first line's baseline lies below the element's `y`.
  double baseline() const;

 private:
  TextRuler(const FontStack& fonts, const TextStyle& style) : fonts_(&fonts), style_(style) {}

  double line_width(std::string_view line) const;

  const FontStack* fonts_;
  TextStyle style_;
};

}  // namespace vc::drawing
