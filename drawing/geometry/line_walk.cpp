#include "drawing/geometry/line_walk.h"

#include <limits>
#include <utility>

namespace vc::drawing {
namespace {

double nearest_share(const LineSegment& segment, Point point) {
  const Point run = segment.to - segment.from;
  if (run == Point{}) return 0;
  return std::clamp(dot(point - segment.from, run) / dot(run, run), 0.0, 1.0);
}

double gap_to_segment(const LineSegment& segment, Point point) {
  return distance(point,
                  segment.from + ((segment.to - segment.from) * nearest_share(segment, point)));
}

}  // namespace

LineWalk::LineWalk(std::vector<Point> points) : points_(std::move(points)), walked_{0} {
  if (points_.empty()) points_.emplace_back();
  for (std::size_t i = 1; i < points_.size(); ++i) {
    walked_.push_back(walked_.back() + distance(points_[i - 1], points_[i]));
  }
}

Point LineWalk::at(double along) const {
  if (along <= 0) return points_.front();
  if (along >= length()) return points_.back();
  const auto next =
      static_cast<std::size_t>(std::ranges::upper_bound(walked_, along) - walked_.begin());
  return points_[next - 1] +
         (unit(points_[next] - points_[next - 1]) * (along - walked_[next - 1]));
}

double LineWalk::nearest_to(Point point) const {
  double along = 0;
  double least = std::numeric_limits<double>::max();
  for (std::size_t i = 1; i < points_.size(); ++i) {
    const LineSegment segment{points_[i - 1], points_[i]};
    const double gap = gap_to_segment(segment, point);
    if (gap >= least) continue;
    least = gap;
    const double share = nearest_share(segment, point);
    along = (walked_[i - 1] * (1 - share)) + (walked_[i] * share);
  }
  return along;
}

double LineWalk::gap_to(const Figure& figure) const {
  const Box& box = figure.box;
  const auto upright = [&](Point point) { return rotated(point, box.centre(), -figure.angle); };
  const std::vector<Point> corners = Figure{box}.outline();
  double least = std::numeric_limits<double>::max();
  for (std::size_t i = 1; i < points_.size(); ++i) {
    const LineSegment segment{upright(points_[i - 1]), upright(points_[i])};
    if (cuts(segment, box.grown(0.5))) return 0;
    for (const Point corner : corners) least = std::min(least, gap_to_segment(segment, corner));
    for (const Point end : {segment.from, segment.to}) {
      least = std::min(least, distance(end, {std::clamp(end.x, box.x, box.right()),
                                             std::clamp(end.y, box.y, box.bottom())}));
    }
  }
  return least;
}

}  // namespace vc::drawing
