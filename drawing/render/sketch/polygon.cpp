#include "drawing/render/sketch/polygon.h"

#include <algorithm>
#include <utility>

namespace vc::drawing::rendering {
namespace {

constexpr int kMostHalvings = 10;
// Past this many corners, curves count as straight.
constexpr std::size_t kMostCurveCorners = 200'000;
// Simplifying is quadratic at worst, so a longer line is taken in pieces.
constexpr std::size_t kLongestSimplifiedRun = 2048;

double bulge(const Cubic& curve) {
  const Point near = (curve.first * 3) - (curve.from * 2) - curve.to;
  const Point far = (curve.second * 3) - (curve.to * 2) - curve.from;
  return std::max(near.x * near.x, far.x * far.x) + std::max(near.y * near.y, far.y * far.y);
}

void add_curve_corners(std::vector<Point>& corners, const Cubic& whole, double tolerance) {
  std::vector<std::pair<Cubic, int>> pending{{whole, 0}};
  while (!pending.empty()) {
    const auto [curve, halvings] = pending.back();
    pending.pop_back();
    if (bulge(curve) < tolerance || halvings == kMostHalvings ||
        corners.size() > kMostCurveCorners) {
      corners.push_back(curve.to);
      continue;
    }
    const Point left = midpoint(curve.from, curve.first);
    const Point middle = midpoint(curve.first, curve.second);
    const Point right = midpoint(curve.second, curve.to);
    const Point inner_left = midpoint(left, middle);
    const Point inner_right = midpoint(middle, right);
    const Point split = midpoint(inner_left, inner_right);
    pending.emplace_back(Cubic{split, inner_right, right, curve.to}, halvings + 1);
    pending.emplace_back(Cubic{curve.from, left, inner_left, split}, halvings + 1);
  }
}

double squared_distance_to_segment(Point point, Point from, Point to) {
  const Point along = to - from;
  const double span = dot(along, along);
  const double share = span == 0 ? 0 : std::clamp(dot(point - from, along) / span, 0.0, 1.0);
  const Point gap = point - between(from, to, share);
  return dot(gap, gap);
}

// Adds the points kept after the run's first.
void add_simplified_run(std::vector<Point>& kept, std::span<const Point> run, double tolerance) {
  std::vector<std::span<const Point>> pending{run};
  while (!pending.empty()) {
    const std::span<const Point> part = pending.back();
    pending.pop_back();
    std::size_t farthest = 0;
    double largest = tolerance * tolerance;
    for (std::size_t at = 1; at + 1 < part.size(); ++at) {
      const double gap = squared_distance_to_segment(part[at], part.front(), part.back());
      if (gap > largest) {
        largest = gap;
        farthest = at;
      }
    }
    if (farthest == 0) {
      kept.push_back(part.back());
    } else {
      pending.push_back(part.subspan(farthest));
      pending.push_back(part.first(farthest + 1));
    }
  }
}

}  // namespace

std::vector<Point> polygon_along(const Path& path, double tolerance) {
  std::vector<Point> corners;
  for (const PathStep& step : path.steps()) {
    if (step.verb == PathStep::Verb::curve) {
      add_curve_corners(corners, {corners.back(), step.first, step.second, step.to}, tolerance);
    } else {
      corners.push_back(step.to);
    }
  }
  return corners;
}

std::vector<Point> simplified(std::span<const Point> points, double tolerance) {
  if (points.empty()) return {};
  std::vector<Point> kept{points.front()};
  while (points.size() > 1) {
    const std::size_t count = std::min(points.size(), kLongestSimplifiedRun);
    add_simplified_run(kept, points.first(count), tolerance);
    points = points.subspan(count - 1);
  }
  return kept;
}

}  // namespace vc::drawing::rendering
