#include "drawing/render/output/canvas.h"

namespace vc::drawing::rendering {

namespace {

Surface surface_of(const Band& band) {
  return Surface(cairo_image_surface_create_for_data(reinterpret_cast<unsigned char*>(band.pixels),
                                                     CAIRO_FORMAT_ARGB32, band.width, band.height,
                                                     4 * band.width));
}

}  // namespace

Surface surface_of(const Bitmap& bitmap) {
  return surface_of(Band{const_cast<std::uint32_t*>(bitmap.row(0)), bitmap.width, bitmap.height});
}

Canvas canvas_on(Bitmap& bitmap) {
  return canvas_on(Band{bitmap.row(0), bitmap.width, bitmap.height});
}

Canvas canvas_on(const Band& band) {
  return Canvas(cairo_create(surface_of(band).get()));
}

void set_color(cairo_t* canvas, Color color) {
  cairo_set_source_rgba(canvas, color.red / 255.0, color.green / 255.0, color.blue / 255.0,
                        color.alpha);
}

void add_path(cairo_t* canvas, std::span<const PathStep> steps) {
  // cairo's coordinates wrap round at 8 million pixels.
  constexpr double kFarthestPixel = 2e6;
  cairo_matrix_t matrix;
  cairo_get_matrix(canvas, &matrix);
  const auto in_pixels = [&](Point point) {
    cairo_matrix_transform_point(&matrix, &point.x, &point.y);
    return Point{std::clamp(point.x, -kFarthestPixel, kFarthestPixel),
                 std::clamp(point.y, -kFarthestPixel, kFarthestPixel)};
  };
  cairo_identity_matrix(canvas);
  for (const PathStep& step : steps) {
    const Point to = in_pixels(step.to);
    if (step.verb == PathStep::Verb::move || &step == steps.data()) {
      cairo_move_to(canvas, to.x, to.y);
    } else if (step.verb == PathStep::Verb::line) {
      cairo_line_to(canvas, to.x, to.y);
    } else {
      const Point first = in_pixels(step.first);
      const Point second = in_pixels(step.second);
      cairo_curve_to(canvas, first.x, first.y, second.x, second.y, to.x, to.y);
    }
  }
  cairo_set_matrix(canvas, &matrix);
}

}  // namespace vc::drawing::rendering
