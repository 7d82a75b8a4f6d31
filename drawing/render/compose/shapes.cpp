#include "drawing/render/compose/shapes.h"

#include <algorithm>
#include <cmath>
#include <functional>

#include "drawing/render/sketch/freehand.h"
#include "drawing/render/sketch/hatching.h"
#include "drawing/render/sketch/polygon.h"

namespace vc::drawing::rendering {
namespace {

constexpr double kElbowRadius = 16;
constexpr double kLoopGap = 8;

// One shape with both ways to fill it. Each takes random numbers, so only one is ever made.
struct Sketch {
  Path outline;
  std::function<Path()> solid_area;
  std::function<std::vector<Point>()> hatched_area;
  bool even_odd = true;
};

double effective_roughness(const Element& element) {
  const Size size = element.size();
  const auto [shorter, longer] = std::minmax(size.width, size.height);
  const double roughness = element.get(field::kRoughness);
  const ElementType type = element.type();
  const bool can_round =
      type != ElementType::ellipse && type != ElementType::arrow && type != ElementType::freedraw;
  const bool large = (shorter >= 20 && longer >= 50) || (element.is_linear() && longer >= 50) ||
                     (shorter >= 15 && element.largest_corner_radius() && can_round);
  return large ? roughness : std::min(roughness / (longer < 10 ? 3 : 2), 2.5);
}

bool is_loop(std::span<const Point> points) {
  return points.size() >= 3 && distance(points.front(), points.back()) <= kLoopGap;
}

// A solid fill under a curve is one looser pass along it.
Pen solid_fill_pen(const Pen& pen) {
  const double roughness = pen.style().roughness;
  return pen.restyled(roughness > 0 ? roughness + 0.8 : 0, false);
}

double hatch_outline_tolerance(const Pen& pen) {
  return (1 + pen.style().roughness) / 2;
}

Sketch polygon_sketch(Pen& pen, const std::vector<Point>& corners, bool closed) {
  return {pen.segments(corners, closed), [&pen, corners] { return pen.loose_polygon(corners); },
          [corners] { return corners; }};
}

Sketch traced_sketch(Pen& pen, const Path& exact) {
  return {
      pen.trace(exact), [&pen, exact] { return solid_fill_pen(pen).trace(exact).joined(); },
      [&pen, exact] { return simplified(polygon_along(exact, 1), hatch_outline_tolerance(pen)); }};
}

Sketch spline_sketch(Pen& pen, const std::vector<Point>& points) {
  const auto hatched_area = [&pen, points] {
    std::vector<Point> steered{points.front()};
    steered.insert(steered.end(), points.begin(), points.end());
    steered.push_back(points.back());
    Path exact;
    add_spline(exact, steered);
    return simplified(polygon_along(exact, 10), hatch_outline_tolerance(pen));
  };
  return {pen.spline(points), [&pen, points] { return solid_fill_pen(pen).spline(points); },
          hatched_area};
}

Sketch ellipse_sketch(Pen& pen, const Box& box) {
  const Point radii = pen.ellipse_radii(box.size(), 0);
  SketchedEllipse ellipse = pen.ellipse(box, radii);
  return {std::move(ellipse.path), [&pen, box, radii] { return pen.ellipse(box, radii).path; },
          [corners = std::move(ellipse.corners)] { return corners; }, false};
}

Path soft_rectangle(const Element& element) {
  const auto [width, height] = element.size();
  const double radius = corner_radius(element, std::min(width, height));
  Path path;
  Point along{radius, 0};
  path.move_to(along);
  for (const Point corner : {Point{width, 0}, Point{width, height}, Point{0, height}, Point{}}) {
    path.line_to(corner - along);
    along = {-along.y, along.x};
    path.quadratic_to(corner, corner + along);
  }
  return path;
}

Path soft_diamond(const Element& element) {
  const std::vector<Point> corners = diamond_corners(element.size());
  const double x = corner_radius(element, corners[0].x);
  const double y = corner_radius(element, corners[1].y);
  const std::array<Point, 4> leaving = {{{x, y}, {-x, y}, {-x, -y}, {x, -y}}};
  Path path;
  path.move_to(corners[0] + leaving[0]);
  for (std::size_t side = 0; side < 4; ++side) {
    const std::size_t next = (side + 1) % 4;
    path.line_to(corners[next] - leaving.at(side));
    path.curve_to(corners[next], corners[next], corners[next] + leaving.at(next));
  }
  return path;
}

Path soft_elbow(std::span<const Point> points) {
  Path path;
  path.move_to(points.front());
  for (std::size_t at = 1; at + 1 < points.size(); ++at) {
    const Point corner = points[at];
    const Point back = points[at - 1] - corner;
    const Point ahead = points[at + 1] - corner;
    const double radius = std::min({kElbowRadius, length(back) / 2, length(ahead) / 2});
    path.line_to(corner + (unit(back) * radius));
    path.quadratic_to(corner, corner + (unit(ahead) * radius));
  }
  path.line_to(points.back());
  return path;
}

Pen pinned_pen(const Element& element) {
  PenStyle style = pen_style(element);
  style.pinned_ends = true;
  return Pen(style);
}

Mark fill_mark(const Element& element, const Pen& pen, const Sketch& sketch) {
  const FillStyle style = element.get(field::kFillStyle);
  const Color color = fill_color(element);
  if (style == FillStyle::solid) return FillMark{sketch.solid_area(), color, sketch.even_odd};
  const double width = element.get(field::kStrokeWidth);
  return StrokeMark{hatch(pen, sketch.hatched_area(), style, width * 4), color, width / 2};
}

std::vector<Mark> sketch_marks(const Element& element, const Pen& pen, Sketch sketch, bool filled) {
  std::vector<Mark> marks;
  if (filled) marks.push_back(fill_mark(element, pen, sketch));
  marks.emplace_back(outline_mark(element, std::move(sketch.outline)));
  return marks;
}

}  // namespace

Color stroke_color(const Element& element) {
  return parse_color(element.get(field::kStrokeColor)).value_or(kInk);
}

Color fill_color(const Element& element) {
  return parse_color(element.get(field::kBackgroundColor)).value_or(kNoColor);
}

double corner_radius(const Element& element, double side) {
  return std::min(side / 4, element.largest_corner_radius().value_or(0));
}

PenStyle pen_style(const Element& element) {
  return {.seed = element.seed(),
          .roughness = effective_roughness(element),
          .two_passes = element.get(field::kStrokeStyle) == LineStyle::solid,
          .pinned_ends = element.get(field::kRoughness) < 2};
}

StrokeMark outline_mark(const Element& element, Path path) {
  const double width = element.get(field::kStrokeWidth);
  const LineStyle style = element.get(field::kStrokeStyle);
  if (style == LineStyle::solid) return {std::move(path), stroke_color(element), width};
  // A single pass is drawn wider, to look as heavy as two.
  return {std::move(path), stroke_color(element), width + 0.5,
          style == LineStyle::dashed ? Dashes{8, 8 + width} : Dashes{1.5, 6 + width}};
}

std::vector<Point> diamond_corners(Size size) {
  const Point middle{std::floor(size.width / 2) + 1, std::floor(size.height / 2) + 1};
  return {{middle.x, 0}, {size.width, middle.y}, {middle.x, size.height}, {0, middle.y}};
}

std::vector<Mark> shape_marks(const Element& element) {
  const auto [width, height] = element.size();
  const bool filled = fill_color(element).visible();
  const bool diamond = element.type() == ElementType::diamond;
  Pen pen(pen_style(element));
  if (element.type() == ElementType::ellipse) {
    return sketch_marks(element, pen, ellipse_sketch(pen, {0, 0, width, height}), filled);
  }
  if (element.largest_corner_radius()) {
    pen = pinned_pen(element);
    const Path exact = diamond ? soft_diamond(element) : soft_rectangle(element);
    return sketch_marks(element, pen, traced_sketch(pen, exact), filled);
  }
  const std::vector<Point> corners =
      diamond ? diamond_corners({width, height})
              : std::vector<Point>{{}, {width, 0}, {width, height}, {0, height}};
  return sketch_marks(element, pen, polygon_sketch(pen, corners, true), filled);
}

std::vector<Mark> line_marks(const Element& element) {
  const std::vector<Point> points = element.points();
  if (element.is_arrow() && element.get(field::kElbowed)) {
    return {outline_mark(element, pinned_pen(element).trace(soft_elbow(points)))};
  }
  const bool filled =
      element.type() == ElementType::line && fill_color(element).visible() && is_loop(points);
  Pen pen(pen_style(element));
  return sketch_marks(element, pen,
                      element.largest_corner_radius() ? spline_sketch(pen, points)
                                                      : polygon_sketch(pen, points, filled),
                      filled);
}

std::vector<Mark> freedraw_marks(const Element& element) {
  const std::vector<Point> points = element.points();
  std::vector<Mark> marks;
  if (fill_color(element).visible() && is_loop(points)) {
    Pen pen(pen_style(element));
    marks.push_back(fill_mark(element, pen, spline_sketch(pen, simplified(points, 0.75))));
  }
  marks.emplace_back(
      FillMark{freehand_outline(points, element.pressures(), element.get(field::kStrokeWidth)),
               stroke_color(element)});
  return marks;
}

}  // namespace vc::drawing::rendering
