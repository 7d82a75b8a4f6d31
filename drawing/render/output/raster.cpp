#include "drawing/render/output/raster.h"

#include <array>
#include <atomic>
#include <chrono>

#include "base/parallel.h"
#include "drawing/render/output/canvas.h"
#include "drawing/render/output/text_painter.h"

namespace vc::drawing::rendering {
namespace {

constexpr std::chrono::seconds kLongestPainting{30};
// Not a share for each core, so that every machine paints the same pixels.
constexpr int kBandRows = 160;
// cairo cannot be interrupted, so a long stroke is given to it in parts.
constexpr std::size_t kStepsInSolidPart = 4096;
constexpr std::size_t kStepsInDashedPart = 256;

using Deadline = std::chrono::steady_clock::time_point;

class LayerPainter {
 public:
  // `corner` is the place in the scene of the band's top left.
  LayerPainter(const Band& band, Point corner, double scale, TextPainter& text, Deadline deadline)
      : band_(band),
        owner_(canvas_on(band)),
        canvas_(owner_.get()),
        corner_(corner),
        scale_(scale),
        deadline_(deadline),
        text_(text) {}

  void paint(const Layer& layer) {
    // After one absurd size, cairo would draw nothing more.
    if (cairo_status(canvas_) != CAIRO_STATUS_SUCCESS) {
      owner_ = canvas_on(band_);
      canvas_ = owner_.get();
    }
    const SavedState saved(canvas_);
    cairo_scale(canvas_, scale_, scale_);
    if (layer.frame) {
      add_path(canvas_, rounded_rectangle(layer.frame->moved(corner_ * -1), kFrameRadius).steps());
      cairo_clip(canvas_);
    }
    if (layer.hole) {
      cairo_rectangle(canvas_, -1, -1, (band_.width / scale_) + 2, (band_.height / scale_) + 2);
      add_path(canvas_, rounded_rectangle(layer.hole->moved(corner_ * -1), 0).steps());
      cairo_set_fill_rule(canvas_, CAIRO_FILL_RULE_EVEN_ODD);
      cairo_clip(canvas_);
      cairo_set_fill_rule(canvas_, CAIRO_FILL_RULE_WINDING);
    }
    const Point pivot = layer.origin + layer.pivot - corner_;
    cairo_translate(canvas_, pivot.x, pivot.y);
    cairo_rotate(canvas_, layer.angle);
    cairo_translate(canvas_, -layer.pivot.x, -layer.pivot.y);
    for (const Mark& mark : layer.marks) std::visit(*this, mark);
  }

  void operator()(const StrokeMark& stroke) {
    const SavedState saved(canvas_);
    set_color(canvas_, stroke.color);
    cairo_set_line_width(canvas_, stroke.width);
    cairo_set_line_cap(canvas_, CAIRO_LINE_CAP_ROUND);
    cairo_set_line_join(canvas_, CAIRO_LINE_JOIN_ROUND);
    // Dashes finer than pixels would only cost time.
    const bool dashed = stroke.dashes && stroke.dashes->off * scale_ > 0.5;
    if (dashed)
      cairo_set_dash(canvas_, std::array{stroke.dashes->on, stroke.dashes->off}.data(), 2, 0);
    std::span<const PathStep> rest = stroke.path.steps();
    while (rest.size() > 1 && std::chrono::steady_clock::now() < deadline_) {
      const std::size_t count =
          std::min(rest.size(), dashed ? kStepsInDashedPart : kStepsInSolidPart);
      add_path(canvas_, rest.first(count));
      cairo_stroke(canvas_);
      rest = rest.subspan(count - 1);
    }
  }

  void operator()(const FillMark& fill) {
    const SavedState saved(canvas_);
    set_color(canvas_, fill.color);
    cairo_set_fill_rule(canvas_,
                        fill.even_odd ? CAIRO_FILL_RULE_EVEN_ODD : CAIRO_FILL_RULE_WINDING);
    add_path(canvas_, fill.path.steps());
    cairo_fill(canvas_);
  }

  void operator()(const TextMark& text) { text_.paint(canvas_, text); }

  void operator()(const ImageMark& mark) {
    const SavedState saved(canvas_);
    const Bitmap& pixels = mark.image->pixels;
    const Point middle = mark.box.centre();
    add_path(canvas_, rounded_rectangle(mark.box, mark.corner_radius).steps());
    cairo_clip(canvas_);
    cairo_translate(canvas_, middle.x, middle.y);
    cairo_scale(canvas_, mark.flip.x, mark.flip.y);
    cairo_translate(canvas_, mark.whole.x - middle.x, mark.whole.y - middle.y);
    cairo_scale(canvas_, mark.whole.width / pixels.width, mark.whole.height / pixels.height);
    cairo_set_source_surface(canvas_, surface_of(pixels).get(), 0, 0);
    cairo_pattern_set_extend(cairo_get_source(canvas_), CAIRO_EXTEND_PAD);
    cairo_paint_with_alpha(canvas_, mark.opacity);
  }

 private:
  Band band_;
  Canvas owner_;
  cairo_t* canvas_;
  Point corner_;
  double scale_;
  Deadline deadline_;
  TextPainter& text_;
};

}  // namespace

Result<Bitmap> rasterize(const DisplayList& list, const Viewport& viewport,
                         const Progress& progress) {
  const auto deadline = std::chrono::steady_clock::now() + kLongestPainting;
  Bitmap bitmap = Bitmap::filled(viewport.width, viewport.height, to_pixel(list.background));
  std::vector<TextPainter> text_painters(worker_count());
  std::atomic<bool> late = false;
  std::atomic<std::size_t> painted_rows = 0;
  parallel_for(
      (bitmap.height + kBandRows - 1) / kBandRows, 1, [&](std::size_t number, std::size_t worker) {
        const int top = static_cast<int>(number) * kBandRows;
        const Band band{bitmap.row(top), bitmap.width, std::min(kBandRows, bitmap.height - top)};
        const Box area{list.area.x, list.area.y + (top / viewport.scale),
                       band.width / viewport.scale, band.height / viewport.scale};
        LayerPainter painter(band, area.corner(), viewport.scale, text_painters[worker], deadline);
        for (const Layer& layer : list.layers) {
          if (late || progress.cancelled()) return;
          if (!layer.reach.overlaps(area.grown(1 / viewport.scale))) continue;
          painter.paint(layer);
          if (std::chrono::steady_clock::now() > deadline) late = true;
        }
        progress.report("Painting", painted_rows += static_cast<std::size_t>(band.height),
                        static_cast<std::size_t>(bitmap.height));
      });
  VC_CHECK(progress.check());
  if (late) {
    return limit_error("The time to paint the drawing", "30 seconds",
                       "Ask for a smaller picture, a part of the drawing, or an SVG.");
  }
  return bitmap;
}

}  // namespace vc::drawing::rendering
