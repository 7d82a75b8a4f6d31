// Paints strokes straight into a band of pixels.
#pragma once

#include <chrono>
#include <cstdint>
#include <optional>
#include <vector>

#include "drawing/render/display_list.h"

namespace vc::drawing::rendering {

using Deadline = std::chrono::steady_clock::time_point;

// Moves, turns and scales a mark's coordinates to pixels.
struct PixelTransform {
  Point origin;
  Point x_axis;

  Point operator()(Point point) const {
    return origin + (x_axis * point.x) + (Point{-x_axis.y, x_axis.x} * point.y);
  }
};

// In pixels.
struct StrokeClip {
  std::optional<Box> frame{};
  double frame_radius = 0;
  std::optional<Box> hole{};
};

// cairo turns a stroke into a polygon and fills that, which took a third of a preview's time. All
// our strokes have round caps and joins, so a pixel's ink follows from its distance to the line.
class StrokePainter {
 public:
  // Past `deadline`, strokes are left unfinished.
  StrokePainter(const Band& band, Deadline deadline);

  void paint(const StrokeMark& stroke, const PixelTransform& to_pixels, const StrokeClip& clip);

 private:
  void cover_curve(const Cubic& curve);
  void cover_line(Point from, Point to);
  void cover_piece(Point from, Point to);
  void blend(Color color, const StrokeClip& clip);

  Band band_;
  Deadline deadline_;
  std::vector<std::uint8_t> coverage_;  // zero between strokes
  std::vector<std::uint32_t> covered_;  // where it is not
  std::size_t work_ = 0;
  bool late_ = false;

  // Of the current stroke, in pixels.
  double half_width_ = 0;
  Box visible_;  // where its middle must be for ink to show
  std::optional<Dashes> dashes_;
  double travelled_ = 0;
};

}  // namespace vc::drawing::rendering
