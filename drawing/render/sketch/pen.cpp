#include "drawing/render/sketch/pen.h"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace vc::drawing::rendering {
namespace {

constexpr double kFullTurn = 2 * std::numbers::pi;
constexpr double kWobble = 2;

// Long lines wobble less.
double wobble_gain(double line_length) {
  if (line_length < 200) return 1;
  if (line_length > 500) return 0.4;
  return 1.233334 - (0.0016668 * line_length);
}

Point on_ellipse(Point centre, Point radii, double angle) {
  return {centre.x + (radii.x * std::cos(angle)), centre.y + (radii.y * std::sin(angle))};
}

double ellipse_step(Size size) {
  constexpr double kFewestPoints = 9;
  const double radius = length({size.width / 2, size.height / 2}) / std::numbers::sqrt2;
  const double points = kFewestPoints / std::sqrt(200) * std::sqrt(kFullTurn * radius);
  return kFullTurn / std::ceil(std::max(kFewestPoints, points));
}

SketchedEllipse exact_ellipse(Point centre, Point radii, double step) {
  SketchedEllipse result;
  // The angle is summed, not multiplied: its rounding decides whether the last point is taken.
  double angle = 0;
  while (angle <= kFullTurn) {
    result.corners.push_back(on_ellipse(centre, radii, angle));
    angle += step;
  }
  std::vector<Point> points{on_ellipse(centre, radii, -step)};
  points.insert(points.end(), result.corners.begin(), result.corners.end());
  points.push_back(on_ellipse(centre, radii, 0));
  points.push_back(on_ellipse(centre, radii, step));
  add_spline(result.path, points);
  return result;
}

}  // namespace

Pen Pen::restyled(double roughness, bool two_passes) const {
  Pen pen = *this;
  pen.style_.roughness = roughness;
  pen.style_.two_passes = two_passes;
  return pen;
}

double Pen::random() {
  state_ *= 48271U;
  return static_cast<double>(state_ & 0x7fffffffU) / 0x80000000U;
}

double Pen::within(double low, double high) {
  return style_.roughness * ((random() * (high - low)) + low);
}

Point Pen::jitter(double reach, double gain) {
  const double x = gain * within(-reach, reach);
  return {x, gain * within(-reach, reach)};
}

void Pen::add_segment_pass(Path& path, Point from, Point to, double looseness) {
  const Point along = to - from;
  const double line_length = length(along);
  const double gain = wobble_gain(line_length);
  const double reach = std::min(kWobble, line_length / 10) * looseness;
  const auto loose_end = [&](Point end) {
    return style_.pinned_ends ? end : end + jitter(reach, gain);
  };

  const double bend_at = 0.2 + (0.2 * random());
  const double bow_x = gain * within(-along.y / 100, along.y / 100);
  const Point bow{bow_x, gain * within(along.x / 100, -along.x / 100)};
  path.move_to(loose_end(from));
  const Point first = from + bow + (along * bend_at) + jitter(reach, gain);
  const Point second = from + bow + (along * (2 * bend_at)) + jitter(reach, gain);
  path.curve_to(first, second, loose_end(to));
}

void Pen::add_segment(Path& path, Point from, Point to) {
  add_segment_pass(path, from, to, 1);
  if (style_.two_passes) add_segment_pass(path, from, to, 0.5);
}

Path Pen::segments(std::span<const Point> points, bool closed) {
  Path path;
  for (std::size_t at = 1; at < points.size(); ++at) add_segment(path, points[at - 1], points[at]);
  if (closed && points.size() > 2) add_segment(path, points.back(), points.front());
  return path;
}

void Pen::add_spline_pass(Path& path, std::span<const Point> points, double reach) {
  std::vector<Point> loose{points.front() + jitter(reach)};
  for (const Point point : points) loose.push_back(point + jitter(reach));
  loose.push_back(points.back() + jitter(reach));
  add_spline(path, loose);
}

Path Pen::spline(std::span<const Point> points) {
  Path path;
  if (points.size() < 2) return path;
  add_spline_pass(path, points, 1 + (0.2 * style_.roughness));
  if (style_.two_passes) {
    PenStyle second = style_;
    ++second.seed;
    Pen(second).add_spline_pass(path, points, 1.5 + (0.33 * style_.roughness));
  }
  return path;
}

void Pen::add_curve(Path& path, const Cubic& curve) {
  for (int pass = 0; pass < (style_.two_passes ? 2 : 1); ++pass) {
    const double reach = kWobble + (0.3 * pass);
    path.move_to(pass == 0 || style_.pinned_ends ? curve.from : curve.from + jitter(kWobble));
    const Point to = style_.pinned_ends ? curve.to : curve.to + jitter(reach);
    const Point first = curve.first + jitter(reach);
    path.curve_to(first, curve.second + jitter(reach), to);
  }
}

Path Pen::trace(const Path& exact) {
  Path path;
  Point from;
  for (const PathStep& step : exact.steps()) {
    if (step.verb == PathStep::Verb::line) add_segment(path, from, step.to);
    if (step.verb == PathStep::Verb::curve)
      add_curve(path, {from, step.first, step.second, step.to});
    from = step.to;
  }
  return path;
}

Path Pen::loose_polygon(std::span<const Point> corners) {
  std::vector<Point> loose;
  loose.reserve(corners.size());
  for (const Point corner : corners) loose.push_back(corner + jitter(kWobble));
  return polyline(loose);
}

Point Pen::ellipse_radii(Size size, double error) {
  const Point exact{size.width / 2, size.height / 2};
  const double x = exact.x + within(-exact.x * error, exact.x * error);
  return {x, exact.y + within(-exact.y * error, exact.y * error)};
}

// One point leads in before the ring, and three run on past its end.
std::vector<Point> Pen::ellipse_pass(Point centre, Point radii, double step, double reach,
                                     double overlap) {
  std::vector<Point> points;
  const auto add = [&](double share, double angle) {
    points.push_back(on_ellipse(centre, radii * share, angle) + jitter(reach));
  };
  const double start = within(-0.5, 0.5) - (kFullTurn / 4);
  add(0.9, start - step);
  for (int count = 0; count * step < kFullTurn - 0.01; ++count) add(1, start + (count * step));
  add(1, start + kFullTurn + (overlap / 2));
  add(0.98, start + overlap);
  add(0.9, start + (overlap / 2));
  return points;
}

SketchedEllipse Pen::ellipse(const Box& box, Point radii) {
  const double step = ellipse_step(box.size());
  const double most_overlap = within(0.4, 1);
  const double overlap = step * within(0.1, most_overlap);
  if (style_.roughness == 0) return exact_ellipse(box.centre(), radii, step / 4);

  const std::vector<Point> points = ellipse_pass(box.centre(), radii, step, 1, overlap);
  SketchedEllipse result{{}, {points.begin() + 1, points.end() - 3}};
  add_spline(result.path, points);
  if (style_.two_passes) add_spline(result.path, ellipse_pass(box.centre(), radii, step, 1.5, 0));
  return result;
}

}  // namespace vc::drawing::rendering
