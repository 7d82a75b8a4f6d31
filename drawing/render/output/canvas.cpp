#include "drawing/render/output/canvas.h"

namespace vc::rendering {

Surface surface_of(const Bitmap& bitmap) {
  auto* bytes = reinterpret_cast<unsigned char*>(const_cast<std::uint32_t*>(bitmap.pixels.data()));
  return Surface(cairo_image_surface_create_for_data(bytes, CAIRO_FORMAT_ARGB32, bitmap.width,
                                                     bitmap.height, 4 * bitmap.width));
}

Canvas canvas_on(Bitmap& bitmap) { return Canvas(cairo_create(surface_of(bitmap).get())); }

void set_color(cairo_t* canvas, Color color) {
  cairo_set_source_rgba(canvas, color.red / 255.0, color.green / 255.0, color.blue / 255.0, color.alpha);
}

void add_path(cairo_t* canvas, const Path& path) {
  for (const auto& [verb, to, first, second] : path.steps()) {
    switch (verb) {
      case PathStep::Verb::move:
        cairo_move_to(canvas, to.x, to.y);
        break;
      case PathStep::Verb::line:
        cairo_line_to(canvas, to.x, to.y);
        break;
      case PathStep::Verb::curve:
        cairo_curve_to(canvas, first.x, first.y, second.x, second.y, to.x, to.y);
        break;
    }
  }
}

}  // namespace vc::rendering
