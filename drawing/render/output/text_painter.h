// Paints lines of text for one picture, on one thread.
#pragma once

#include <cstdint>
#include <map>
#include <tuple>

#include "drawing/render/display_list.h"
#include "drawing/render/output/canvas.h"
#include "drawing/text/shaper.h"

namespace vc::drawing::rendering {

// Before version 1.18 cairo puts each glyph on a whole pixel, which spaces small text unevenly.
// This keeps a stencil of each glyph for every quarter of a pixel, as a browser does.
class TextPainter {
 public:
  void paint(cairo_t* canvas, const TextMark& text);

 private:
  struct Stencil {
    Surface coverage;
    Point corner;  // from the glyph's origin
  };
  // Face, glyph, size in pixels, and quarters of a pixel.
  using StencilKey = std::tuple<const GlyphFace*, std::uint32_t, double, int>;

  const Stencil& stencil_for(const StencilKey& key);
  void stamp(const ShapedGlyph& glyph, Point pixel, double pixel_size);
  void paint_directly(const ShapedGlyph& glyph, Point at, const TextMark& text);

  cairo_t* canvas_ = nullptr;
  std::map<StencilKey, Stencil> stencils_;
};

}  // namespace vc::drawing::rendering
