#include "drawing/geometry/geometry.h"

#include <limits>
#include <numbers>

namespace vc::drawing {
namespace {

constexpr int kEllipseCorners = 48;

// Narrows [enter, leave] to where `start + t * step` lies strictly between `low` and `high`.
bool clip_to_slab(double start, double step, double low, double high, double& enter,
                  double& leave) {
  if (step == 0) return start > low && start < high;
  const double at_low = (low - start) / step;
  const double at_high = (high - start) / step;
  enter = std::max(enter, std::min(at_low, at_high));
  leave = std::min(leave, std::max(at_low, at_high));
  return enter < leave;
}

// How many steps lead from `start` to the outline of a form that spans -1 to 1 on both axes.
double steps_to_unit_outline(Form form, Point start, Point step) {
  if (form == Form::ellipse) {
    const double slack = 1 - dot(start, start);
    if (slack < 0) return 0;
    const double along = dot(start, step);
    return (std::sqrt((along * along) + (dot(step, step) * slack)) - along) / dot(step, step);
  }
  if (form == Form::diamond) {  // a square in turned coordinates
    start = {start.x + start.y, start.x - start.y};
    step = {step.x + step.y, step.x - step.y};
  }
  if (std::abs(start.x) > 1 || std::abs(start.y) > 1) return 0;
  double steps = std::numeric_limits<double>::max();
  if (step.x != 0) steps = std::min(steps, (std::copysign(1.0, step.x) - start.x) / step.x);
  if (step.y != 0) steps = std::min(steps, (std::copysign(1.0, step.y) - start.y) / step.y);
  return steps;
}

std::vector<Point> unit_outline(Form form) {
  if (form == Form::rectangle) return {{-1, -1}, {1, -1}, {1, 1}, {-1, 1}};
  if (form == Form::diamond) return {{0, -1}, {1, 0}, {0, 1}, {-1, 0}};
  static const std::vector<Point> kCircle = [] {
    std::vector<Point> corners(kEllipseCorners);
    for (std::size_t i = 0; i < corners.size(); ++i) {
      corners[i] = heading(2 * std::numbers::pi * static_cast<double>(i) / kEllipseCorners);
    }
    return corners;
  }();
  return kCircle;
}

}  // namespace

Point unit(Point vector) {
  const double size = length(vector);
  return size > 0 ? Point{vector.x / size, vector.y / size} : Point{1, 0};
}

// A power series, because the C library's sine differs in its last bit between systems.
Point heading(double angle) {
  constexpr int kTerms = 32;
  const double reduced = std::remainder(angle, 2 * std::numbers::pi);
  Point sum{1, 0};
  Point term{1, 0};
  for (int power = 1; power < kTerms; ++power) {
    term = Point{-term.y, term.x} * (reduced / power);
    sum = sum + term;
  }
  return sum;
}

Point rotated(Point point, Point centre, double angle) {
  if (angle == 0) return point;
  const Point turn = heading(angle);
  const Point arm = point - centre;
  return centre + (turn * arm.x) + (Point{-turn.y, turn.x} * arm.y);
}

Box bounds_of(std::span<const Point> points) {
  if (points.empty()) return {};
  Point low = points.front();
  Point high = low;
  for (const Point& point : points) {
    low = {std::min(low.x, point.x), std::min(low.y, point.y)};
    high = {std::max(high.x, point.x), std::max(high.y, point.y)};
  }
  return Box::spanning(low, high);
}

void include(std::optional<Box>& bounds, const Box& box) {
  bounds = bounds ? bounds->united(box) : box;
}

bool cuts(const LineSegment& segment, const Box& box) {
  if (!Box::spanning(segment.from, segment.to).overlaps(box)) return false;
  const Point step = segment.to - segment.from;
  double enter = 0;
  double leave = 1;
  return clip_to_slab(segment.from.x, step.x, box.x, box.right(), enter, leave) &&
         clip_to_slab(segment.from.y, step.y, box.y, box.bottom(), enter, leave);
}

std::optional<Point> meeting_point(const LineSegment& a, const LineSegment& b) {
  const Point along_a = a.to - a.from;
  const Point along_b = b.to - b.from;
  const double from_side = cross(along_b, a.from - b.from);
  const double to_side = cross(along_b, a.to - b.from);
  if (from_side * to_side > 0 || std::abs(from_side - to_side) < 1e-6) return std::nullopt;
  if (cross(along_a, b.from - a.from) * cross(along_a, b.to - a.from) > 0) return std::nullopt;
  return a.from + (along_a * (from_side / (from_side - to_side)));
}

Box Figure::bounds() const {
  return angle == 0 ? box : bounds_of(Figure{box, Form::rectangle, angle}.outline());
}

std::vector<Point> Figure::outline() const {
  std::vector<Point> corners = unit_outline(form);
  const Point centre = box.centre();
  for (Point& corner : corners) {
    const Point arm{corner.x * box.width / 2, corner.y * box.height / 2};
    corner = rotated(centre + arm, centre, angle);
  }
  return corners;
}

Point Figure::exit_point(Point inside, Point direction) const {
  if (box.size().empty() || direction == Point{}) return inside;
  const auto normalised = [&](Point vector) {
    const Point upright = rotated(vector, {}, -angle);
    return Point{2 * upright.x / box.width, 2 * upright.y / box.height};
  };
  const double steps =
      steps_to_unit_outline(form, normalised(inside - box.centre()), normalised(direction));
  return inside + (direction * steps);
}

double depth_in(std::span<const Point> polygon, Point point) {
  double depth = std::numeric_limits<double>::max();
  for (std::size_t i = 0; i < polygon.size(); ++i) {
    const Point side = polygon[(i + 1) % polygon.size()] - polygon[i];
    depth = std::min(depth, cross(unit(side), point - polygon[i]));
  }
  return depth;
}

}  // namespace vc::drawing
