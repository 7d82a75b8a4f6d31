#include "drawing/geometry/arrow_path.h"

namespace vc::drawing {
namespace {

constexpr int kCurveSteps = 12;

// The uniform Catmull-Rom curve from `b` to `c`.
Point catmull_rom(Point a, Point b, Point c, Point d, double t) {
  const Point cubic = ((b - c) * 3) + d - a;
  const Point square = (a * 2) - (b * 5) + (c * 4) - d;
  return b + ((c - a + ((square + (cubic * t)) * t)) * (t / 2));
}

// Adds points on the longest segment. An arrowhead shrinks with the segment that it is on, so the
// points keep to the half that is nearer the label, which is at the front of `half`.
void pad_half_path(std::vector<Point>& half, std::size_t count) {
  if (half.size() >= count) return;
  std::size_t longest = 0;
  for (std::size_t i = 1; i + 1 < half.size(); ++i) {
    if (distance(half[i], half[i + 1]) > distance(half[longest], half[longest + 1])) longest = i;
  }
  const Point start = half[longest];
  const Point span = half[longest + 1] - start;
  const std::size_t missing = count - half.size();
  const double share = longest + 2 == half.size() ? 0.4 : 1.0;
  std::vector<Point> padding;
  for (std::size_t i = 1; i <= missing; ++i) {
    padding.push_back(start +
                      (span * (share * static_cast<double>(i) / static_cast<double>(missing + 1))));
  }
  half.insert(half.begin() + static_cast<std::ptrdiff_t>(longest) + 1, padding.begin(),
              padding.end());
}

}  // namespace

std::vector<Point> ArrowPath::traced() const {
  if (style != PathStyle::rounded || points.size() < 3) return points;
  std::vector<Point> line{points.front()};
  for (std::size_t i = 0; i + 1 < points.size(); ++i) {
    const Point before = points[i == 0 ? 0 : i - 1];
    const Point after = points[std::min(i + 2, points.size() - 1)];
    for (int step = 1; step <= kCurveSteps; ++step) {
      line.push_back(catmull_rom(before, points[i], points[i + 1], after,
                                 static_cast<double>(step) / kCurveSteps));
    }
  }
  return line;
}

Point ArrowPath::label_centre() const {
  const std::size_t middle = points.size() / 2;
  return points.size() % 2 == 1 ? points[middle] : midpoint(points[middle - 1], points[middle]);
}

void ArrowPath::centre_label_on(std::size_t segment, Point spot) {
  if (distance(label_centre(), spot) < 1) return;
  const auto split = points.begin() + static_cast<std::ptrdiff_t>(segment) + 1;
  std::vector<Point> backward{spot};
  backward.insert(backward.end(), std::make_reverse_iterator(split), points.rend());
  std::vector<Point> forward{spot};
  forward.insert(forward.end(), split, points.end());
  pad_half_path(backward, forward.size());
  pad_half_path(forward, backward.size());
  points.assign(backward.rbegin(), backward.rend());
  points.insert(points.end(), forward.begin() + 1, forward.end());
}

std::vector<Point> corners_of(const std::vector<Point>& points) {
  std::vector<Point> corners;
  for (const Point& point : points) {
    if (!corners.empty() && distance(corners.back(), point) < 1e-6) continue;
    if (corners.size() >= 2) {
      const Point before = corners.back() - corners[corners.size() - 2];
      const Point after = point - corners.back();
      if (std::abs(cross(before, after)) < 1e-6 && dot(before, after) > 0) corners.pop_back();
    }
    corners.push_back(point);
  }
  return corners;
}

}  // namespace vc::drawing
