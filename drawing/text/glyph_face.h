#pragma once

#include <cairo.h>

#include "drawing/text/owned.h"

namespace vc::drawing {

struct GlyphFace {
  Owned<cairo_font_face_t, cairo_font_face_destroy> cairo;
  bool colored = false;  // holds pictures, not outlines
};

}  // namespace vc::drawing
