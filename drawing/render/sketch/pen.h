// The hand-drawn line. Random numbers are taken in the same order as in Excalidraw, so a seed gives
// the same wobble: changing the order of two calls here changes every picture.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "drawing/render/path.h"

namespace vc::drawing::rendering {

struct PenStyle {
  std::uint32_t seed = 1;
  double roughness = 1;
  bool two_passes = true;
  bool pinned_ends = false;
};

struct SketchedEllipse {
  Path path;
  std::vector<Point> corners;  // a polygon to hatch
};

// Draws one shape: first its outline, then its fill.
class Pen {
 public:
  explicit Pen(const PenStyle& style) : style_(style), state_(style.seed) {}

  [[nodiscard]] const PenStyle& style() const { return style_; }

  // A pen that goes on from this one's random state, in another style.
  [[nodiscard]] Pen restyled(double roughness, bool two_passes) const;

  // From 0 up to 1.
  double random();

  void add_segment(Path& path, Point from, Point to);
  Path segments(std::span<const Point> points, bool closed);
  Path spline(std::span<const Point> points);
  // Follows the lines and curves of an exact path.
  Path trace(const Path& exact);
  // The corners, each a little out of place.
  Path loose_polygon(std::span<const Point> corners);

  // `error` is the share by which each radius may be off.
  Point ellipse_radii(Size size, double error);
  SketchedEllipse ellipse(const Box& box, Point radii);

 private:
  double within(double low, double high);
  Point jitter(double reach, double gain = 1);
  void add_segment_pass(Path& path, Point from, Point to, double looseness);
  void add_curve(Path& path, const Cubic& curve);
  void add_spline_pass(Path& path, std::span<const Point> points, double reach);
  std::vector<Point> ellipse_pass(Point centre, Point radii, double step, double reach,
                                  double overlap);

  PenStyle style_;
  std::uint32_t state_;
};

}  // namespace vc::drawing::rendering
