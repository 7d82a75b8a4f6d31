// The fonts behind one value of `fontFamily`. Any thread may use it.
#pragma once

#include <array>
#include <cstddef>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "drawing/text/shaper.h"

namespace vc::drawing {

struct FamilyMetrics {
  int family = 0;
  Typeface typeface = Typeface::liberation_sans;
  double line_height = 0;
  double ascent_less_descent = 0;  // in ems
};

// Helvetica's for a family that is not known.
const FamilyMetrics& family_metrics(int family);

// Lengths are in ems. A line is set word by word, as a browser's canvas sets it, so nothing is
// kerned across a space and a word is shaped only once.
class FontStack {
 public:
  // The stack lives as long as the process.
  static Result<const FontStack*> open(int family);

  // In order of preference: Excalidraw's own for this family, then Liberation Sans.
  std::span<const BundledFont* const> fonts() const { return fonts_; }
  // Null if none of them covers the character.
  const BundledFont* font_for(char32_t character) const;

  // The same on every machine.
  double width(std::string_view line) const;
  // Whether Excalidraw too would show all of `text` without a system font.
  bool is_exact(std::string_view text) const;
  // For drawing: what the bundled fonts lack comes from the system's.
  ShapedText shape(std::string_view line) const;

 private:
  // How far one must look to find a font. Each step costs more to set up.
  enum class Reach : std::uint8_t { first_font, bundled, system };

  FontStack(std::vector<const BundledFont*> fonts, std::size_t exact_fonts,
            const BundledFont* last_resort)
      : fonts_(std::move(fonts)), exact_fonts_(exact_fonts), last_resort_(last_resort) {}

  Reach reach_for(std::string_view text) const;
  const ShapedText& shaped_word(std::string_view word) const;
  double word_width(std::string_view word) const;

  std::vector<const BundledFont*> fonts_;
  std::size_t exact_fonts_;
  const BundledFont* last_resort_;
  mutable std::array<std::unique_ptr<Shaper>, 3> shapers_;
  mutable std::unordered_map<std::string, ShapedText> words_;
  mutable std::size_t remembered_bytes_ = 0;
};

// A line as it is measured and drawn: a tab is eight spaces, and control characters are gone.
std::string displayed_line(std::string_view line);

}  // namespace vc::drawing
