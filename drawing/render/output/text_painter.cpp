#include "drawing/render/output/text_painter.h"

#include <cmath>

#include "drawing/text/font_stack.h"
#include "drawing/text/glyph_face.h"

namespace vc::drawing::rendering {
namespace {

constexpr double kLargestStencilText = 128;
constexpr std::size_t kMostStencils = 4096;
constexpr double kOutlineSize = 256;
// Makes two bands round a baseline alike, though they work it out from different corners.
constexpr double kRoundingSlack = 1e-6;

// Always at one size: FreeType refuses very large and very small ones, and cairo then stops.
void add_glyph_outline(cairo_t* canvas, const GlyphFace& face, std::uint32_t index, Point at,
                       double size) {
  Bitmap unused = Bitmap::filled(1, 1);
  const Canvas source = canvas_on(unused);
  const Owned<cairo_font_options_t, cairo_font_options_destroy> options(
      cairo_font_options_create());
  cairo_font_options_set_hint_style(options.get(), CAIRO_HINT_STYLE_NONE);
  cairo_font_options_set_hint_metrics(options.get(), CAIRO_HINT_METRICS_OFF);
  cairo_set_font_options(source.get(), options.get());
  cairo_set_font_face(source.get(), face.cairo.get());
  cairo_set_font_size(source.get(), kOutlineSize);
  const cairo_glyph_t glyph{index, 0, 0};
  cairo_glyph_path(source.get(), &glyph, 1);
  const Owned<cairo_path_t, cairo_path_destroy> outline(cairo_copy_path(source.get()));
  if (outline->status != CAIRO_STATUS_SUCCESS) return;

  const SavedState saved(canvas);
  cairo_translate(canvas, at.x, at.y);
  cairo_scale(canvas, size / kOutlineSize, size / kOutlineSize);
  cairo_append_path(canvas, outline.get());
}

// Drawn large on a bitmap of its own, which then scales, turns and fades like any image.
void paint_colored_glyph(cairo_t* canvas, const ShapedGlyph& shaped, Point at,
                         const TextMark& text) {
  constexpr int kSize = 128;
  constexpr Point kOrigin{kSize / 4.0, 1.25 * kSize};
  Bitmap picture = Bitmap::filled(2 * kSize, 2 * kSize);
  const Canvas own = canvas_on(picture);
  cairo_set_font_face(own.get(), shaped.face->cairo.get());
  cairo_set_font_size(own.get(), kSize);
  const cairo_glyph_t glyph{shaped.index, kOrigin.x, kOrigin.y};
  cairo_show_glyphs(own.get(), &glyph, 1);

  const SavedState saved(canvas);
  cairo_translate(canvas, at.x, at.y);
  cairo_scale(canvas, text.size / kSize, text.size / kSize);
  cairo_set_source_surface(canvas, cairo_get_target(own.get()), -kOrigin.x, -kOrigin.y);
  cairo_paint_with_alpha(canvas, text.color.alpha);
}

}  // namespace

const TextPainter::Stencil& TextPainter::stencil_for(const StencilKey& key) {
  if (const auto known = stencils_.find(key); known != stencils_.end()) return known->second;
  if (stencils_.size() == kMostStencils) stencils_.clear();
  const auto& [face, index, size, quarters] = key;

  const SavedState saved(canvas_);
  cairo_identity_matrix(canvas_);
  add_glyph_outline(canvas_, *face, index, {quarters / 4.0, 0}, size);
  Point from;
  Point to;
  cairo_path_extents(canvas_, &from.x, &from.y, &to.x, &to.y);
  const Owned<cairo_path_t, cairo_path_destroy> outline(cairo_copy_path(canvas_));
  cairo_new_path(canvas_);

  const Point corner{std::floor(from.x), std::floor(from.y)};
  Surface coverage(cairo_image_surface_create(CAIRO_FORMAT_A8,
                                              static_cast<int>(to.x - corner.x) + 1,
                                              static_cast<int>(to.y - corner.y) + 1));
  const Canvas cutter(cairo_create(coverage.get()));
  cairo_translate(cutter.get(), -corner.x, -corner.y);
  cairo_append_path(cutter.get(), outline.get());
  cairo_fill(cutter.get());
  return stencils_.emplace(key, Stencil{std::move(coverage), corner}).first->second;
}

void TextPainter::stamp(const ShapedGlyph& glyph, Point pixel, double pixel_size) {
  const double quarters = std::round(pixel.x * 4);
  const double x = std::floor(quarters / 4);
  const Stencil& stencil =
      stencil_for({glyph.face, glyph.index, pixel_size, static_cast<int>(quarters - (4 * x))});
  const SavedState saved(canvas_);
  cairo_identity_matrix(canvas_);
  cairo_mask_surface(canvas_, stencil.coverage.get(), x + stencil.corner.x,
                     std::floor(pixel.y + 0.5 + kRoundingSlack) + stencil.corner.y);
}

void TextPainter::paint_directly(const ShapedGlyph& glyph, Point at, const TextMark& text) {
  if (glyph.face == nullptr) {
    const double width = glyph.advance * text.size;
    if (width == 0) return;
    cairo_rectangle(canvas_, at.x + (0.15 * width), at.y, 0.7 * width, -0.7 * text.size);
    cairo_set_line_width(canvas_, text.size / 20);
    cairo_stroke(canvas_);
  } else if (glyph.face->colored) {
    paint_colored_glyph(canvas_, glyph, at, text);
  } else {
    add_glyph_outline(canvas_, *glyph.face, glyph.index, at, text.size);
    cairo_fill(canvas_);
  }
}

void TextPainter::paint(cairo_t* canvas, const TextMark& text) {
  canvas_ = canvas;
  cairo_matrix_t matrix;
  cairo_get_matrix(canvas_, &matrix);
  const double pixel_size = text.size * length({matrix.xx, matrix.yx});
  if (pixel_size < 0.2) return;
  const bool stamped = matrix.yx == 0 && matrix.xx > 0 && pixel_size <= kLargestStencilText;
  cairo_surface_t* target = cairo_get_target(canvas_);
  const Box visible = Box{0, 0, 1.0 * cairo_image_surface_get_width(target),
                          1.0 * cairo_image_surface_get_height(target)}
                          .grown(2 * pixel_size + 1);

  const ShapedText shaped = text.fonts->shape(text.text);
  const double share_before = static_cast<int>(text.align) / 2.0;
  set_color(canvas_, text.color);
  for (const ShapedGlyph& glyph : shaped.glyphs) {
    const Point at =
        text.anchor + (Point{glyph.x - (share_before * shaped.width), glyph.y} * text.size);
    Point pixel = at;
    cairo_matrix_transform_point(&matrix, &pixel.x, &pixel.y);
    if (!visible.holds(pixel)) continue;
    if (stamped && glyph.face != nullptr && !glyph.face->colored) {
      stamp(glyph, pixel, pixel_size);
    } else {
      paint_directly(glyph, at, text);
    }
  }
}

}  // namespace vc::drawing::rendering
