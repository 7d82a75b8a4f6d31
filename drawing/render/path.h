// Outlines made of lines and cubic curves.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "drawing/geometry/geometry.h"

namespace vc::drawing::rendering {

inline Point between(Point from, Point to, double share) {
  return from + ((to - from) * share);
}

struct Cubic {
  Point from, first, second, to;

  [[nodiscard]] Point at(double t) const;
};

struct PathStep {
  enum class Verb : std::uint8_t { move, line, curve };

  Verb verb = Verb::move;
  Point to{};
  Point first{}, second{};  // a curve's control points
};

// Begins with a move. A fill closes each part by itself; a stroke does not.
class Path {
 public:
  void move_to(Point to) { steps_.push_back({PathStep::Verb::move, to}); }
  void line_to(Point to) { steps_.push_back({PathStep::Verb::line, to}); }
  void curve_to(Point first, Point second, Point to) {
    steps_.push_back({PathStep::Verb::curve, to, first, second});
  }
  void quadratic_to(Point control, Point to);

  [[nodiscard]] const std::vector<PathStep>& steps() const { return steps_; }
  [[nodiscard]] std::vector<Cubic> curves() const;
  // The exact box round the path.
  [[nodiscard]] Box bounds() const;
  // The path turned clockwise about `centre`.
  [[nodiscard]] Path turned(Point centre, double angle) const;
  // One part: every move but the first is left out.
  [[nodiscard]] Path joined() const;

 private:
  std::vector<PathStep> steps_;
};

Path polyline(std::span<const Point> points);
Path rounded_rectangle(const Box& box, double radius);
// Passes through all of `points` but the first and the last, which only steer its ends.
void add_spline(Path& path, std::span<const Point> points);

}  // namespace vc::drawing::rendering
