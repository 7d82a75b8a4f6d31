// cairo, with owners and our own types.
#pragma once

#include <cairo.h>

#include "drawing/render/codec/bitmap.h"
#include "drawing/render/path.h"
#include "drawing/text/owned.h"

namespace vc::drawing::rendering {

using Canvas = Owned<cairo_t, cairo_destroy>;
using Surface = Owned<cairo_surface_t, cairo_surface_destroy>;

// These share the bitmap's pixels, and must not outlive it.
Surface surface_of(const Bitmap& bitmap);
Canvas canvas_on(Bitmap& bitmap);
Canvas canvas_on(const Band& band);

void set_color(cairo_t* canvas, Color color);
// The first step only says where to start.
void add_path(cairo_t* canvas, std::span<const PathStep> steps);

// Restores the canvas's transform, clip and source at the end of a scope.
class SavedState {
 public:
  explicit SavedState(cairo_t* canvas) : canvas_(canvas) { cairo_save(canvas_); }
  ~SavedState() { cairo_restore(canvas_); }
  SavedState(const SavedState&) = delete;
  SavedState& operator=(const SavedState&) = delete;

 private:
  cairo_t* canvas_;
};

}  // namespace vc::drawing::rendering
