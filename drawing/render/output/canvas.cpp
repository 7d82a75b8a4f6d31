#include "drawing/render/output/canvas.h"

namespace vc::rendering {

namespace {

Surface surface_of(const Band& band) {
  return Surface(cairo_image_surface_create_for_data(reinterpret_cast<unsigned char*>(band.pixels),
      CAIRO_FORMAT_ARGB32, band.width, band.height, 4 * band.width));
}

}  // namespace

Surface surface_of(const Bitmap& bitmap) {
  return surface_of(Band{const_cast<std::uint32_t*>(bitmap.row(0)), bitmap.width, bitmap.height});
}

Canvas canvas_on(Bitmap& bitmap) { return canvas_on(Band{bitmap.row(0), bitmap.width, bitmap.height}); }

Canvas canvas_on(const Band& band) { return Canvas(cairo_create(surface_of(band).get())); }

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
