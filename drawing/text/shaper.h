// Turns text into positioned glyphs, through Pango.
#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <string_view>
#include <vector>

#include "drawing/text/bundled_font.h"

namespace vc::drawing {

// A cairo font face that lives as long as the process.
struct GlyphFace;

// Lengths are in ems, from the start of the baseline.
struct ShapedGlyph {
  const GlyphFace* face = nullptr;  // null if no font has the character
  std::uint32_t index = 0;
  double x = 0;
  double y = 0;
  double advance = 0;
};

struct ShapedText {
  std::vector<ShapedGlyph> glyphs;
  double width = 0;

  void append(const ShapedText& more);
};

// Sees only the fonts that it is given, unless told otherwise. Not for two threads at once.
class Shaper {
 public:
  // `fonts` in order of preference. `last_resort` brings in the system's fonts, and follows them.
  Shaper(std::span<const BundledFont* const> fonts, const BundledFont* last_resort);
  ~Shaper();
  Shaper(const Shaper&) = delete;
  Shaper& operator=(const Shaper&) = delete;

  // `line` is valid UTF-8 of modest length.
  ShapedText shape(std::string_view line);

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace vc::drawing
