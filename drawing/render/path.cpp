#include "drawing/render/path.h"

#include <algorithm>
#include <array>
#include <cmath>

namespace vc::drawing::rendering {
namespace {

// Where one coordinate of a cubic stops and turns back. Values outside 0 to 1 mean nowhere.
std::array<double, 2> turning_times(double from, double first, double second, double to) {
  const double square = to - from + (3 * (first - second));
  const double linear = 2 * (from - (2 * first) + second);
  const double constant = first - from;
  if (std::abs(square) < 1e-9) return {linear == 0 ? -1 : -constant / linear, -1};
  const double discriminant = (linear * linear) - (4 * square * constant);
  if (discriminant < 0) return {-1, -1};
  const double root = std::sqrt(discriminant);
  return {(root - linear) / (2 * square), (-root - linear) / (2 * square)};
}

}  // namespace

Point Cubic::at(double t) const {
  const double rest = 1 - t;
  return (from * (rest * rest * rest)) + (first * (3 * rest * rest * t)) +
         (second * (3 * rest * t * t)) + (to * (t * t * t));
}

void Path::quadratic_to(Point control, Point to) {
  const Point from = steps_.back().to;
  curve_to(from + ((control - from) * (2.0 / 3)), to + ((control - to) * (2.0 / 3)), to);
}

std::vector<Cubic> Path::curves() const {
  std::vector<Cubic> found;
  Point from;
  for (const PathStep& step : steps_) {
    if (step.verb == PathStep::Verb::curve)
      found.push_back({from, step.first, step.second, step.to});
    from = step.to;
  }
  return found;
}

Box Path::bounds() const {
  std::vector<Point> extremes;
  extremes.reserve(steps_.size());
  for (const PathStep& step : steps_) extremes.push_back(step.to);
  for (const Cubic& curve : curves()) {
    for (const auto axis : {&Point::x, &Point::y}) {
      for (const double t :
           turning_times(curve.from.*axis, curve.first.*axis, curve.second.*axis, curve.to.*axis)) {
        if (t > 0 && t < 1) extremes.push_back(curve.at(t));
      }
    }
  }
  return bounds_of(extremes);
}

Path Path::turned(Point centre, double angle) const {
  Path result = *this;
  if (angle == 0) return result;
  for (PathStep& step : result.steps_) {
    for (Point* point : {&step.to, &step.first, &step.second}) {
      *point = rotated(*point, centre, angle);
    }
  }
  return result;
}

Path Path::joined() const {
  Path result;
  for (const PathStep& step : steps_) {
    if (result.steps_.empty() || step.verb != PathStep::Verb::move) result.steps_.push_back(step);
  }
  return result;
}

Path polyline(std::span<const Point> points) {
  Path path;
  if (points.empty()) return path;
  path.move_to(points.front());
  for (const Point point : points.subspan(1)) path.line_to(point);
  return path;
}

Path rounded_rectangle(const Box& box, double radius) {
  constexpr double kArcControl = 0.5523;  // makes a cubic follow a quarter circle
  radius = std::min({radius, box.width / 2, box.height / 2});
  const std::array<Point, 4> corners = {
      {{box.right(), box.y}, {box.right(), box.bottom()}, {box.x, box.bottom()}, box.corner()}};
  Path path;
  path.move_to({box.x + radius, box.y});
  Point along{radius, 0};
  for (const Point corner : corners) {
    const Point next{-along.y, along.x};
    path.line_to(corner - along);
    path.curve_to(between(corner - along, corner, kArcControl),
                  between(corner + next, corner, kArcControl), corner + next);
    along = next;
  }
  return path;
}

void add_spline(Path& path, std::span<const Point> points) {
  if (points.size() < 4) return;
  const auto sixth = [](Point vector) { return Point{vector.x / 6, vector.y / 6}; };
  path.move_to(points[1]);
  for (std::size_t at = 1; at + 2 < points.size(); ++at) {
    path.curve_to(points[at] + sixth(points[at + 1] - points[at - 1]),
                  points[at + 1] + sixth(points[at] - points[at + 2]), points[at + 1]);
  }
}

}  // namespace vc::drawing::rendering
