#include "drawing/scene/silhouette.h"

#include <algorithm>
#include <numbers>

namespace vc::drawing {
namespace {

using Polyline = std::vector<Point>;

// From and to are in quarter turns, clockwise from the right.
void add_arc(Polyline& line, Point centre, Point radii, int from, int to) {
  const int steps = std::abs(to - from) * (std::max(radii.x, radii.y) > 10 ? 6 : 3);
  for (int step = 0; step <= steps; ++step) {
    const Point way = heading((from + ((to - from) * step / (1.0 * steps))) * std::numbers::pi / 2);
    const Point point = centre + Point{way.x * radii.x, way.y * radii.y};
    if (line.empty() || distance(line.back(), point) > 0.1) line.push_back(point);
  }
}

Polyline closed_line(Polyline line) {
  if (distance(line.back(), line.front()) <= 0.1 && line.size() > 1) line.pop_back();
  line.push_back(line.front());
  return line;
}

Silhouette cylinder_silhouette(Size size, double free_height) {
  const Point radii{size.width / 2, std::clamp(free_height / 2.4, 3.0, 11.0)};
  Polyline body;
  add_arc(body, radii, radii, 2, 4);
  add_arc(body, {radii.x, size.height - radii.y}, radii, 0, 2);
  Polyline rim;
  add_arc(rim, radii, radii, 0, 2);
  return {closed_line(std::move(body)), {std::move(rim)}};
}

Silhouette document_silhouette(Size size, double free_height) {
  constexpr int kSteps = 16;
  const double swell = std::clamp(free_height / 3, 2.0, 6.0);
  Polyline sheet{{}, {size.width, 0}};
  for (int step = 0; step <= kSteps; ++step) {
    const double share = 1.0 * step / kSteps;
    sheet.push_back({size.width * (1 - share),
                     size.height - (swell * (1 + heading(2 * std::numbers::pi * share).y))});
  }
  return {closed_line(std::move(sheet))};
}

Silhouette actor_silhouette(Size size, double label_height) {
  const double tall = std::max(8.0, size.height - label_height - 9);
  const auto at = [&](double x, double y) {
    return Point{(size.width / 2) + (x * tall), y * tall};
  };
  Polyline head;
  add_arc(head, at(0, 0.18), {0.18 * tall, 0.18 * tall}, 0, 4);
  return {closed_line(std::move(head)),
          {{at(0, 0.36), at(0, 0.7)},
           {at(-0.3, 0.48), at(0.3, 0.48)},
           {at(-0.25, 1), at(0, 0.7), at(0.25, 1)}}};
}

}  // namespace

std::vector<Point> rounded_outline(Size size, double radius) {
  const double r = std::min({radius, size.width / 2, size.height / 2});
  Polyline line;
  add_arc(line, {r, r}, {r, r}, 2, 3);
  add_arc(line, {size.width - r, r}, {r, r}, 3, 4);
  add_arc(line, {size.width - r, size.height - r}, {r, r}, 0, 1);
  add_arc(line, {r, size.height - r}, {r, r}, 1, 2);
  return closed_line(std::move(line));
}

Silhouette silhouette(NodeShape shape, Size size, Size label) {
  const auto [w, h] = size;
  const Size free{(w - label.width) / 2, (h - label.height) / 2};
  const double slant = std::min({h / 3.5, w / 4, std::max(4.0, free.width - 4), 20.0});
  switch (shape) {
    case NodeShape::pill:
      return {rounded_outline(size, std::max(8.0, 1.5 * (free.width + free.height)))};
    case NodeShape::cylinder:
      return cylinder_silhouette(size, free.height);
    case NodeShape::hexagon:
      return {closed_line(
          {{slant, 0}, {w - slant, 0}, {w, h / 2}, {w - slant, h}, {slant, h}, {0, h / 2}})};
    case NodeShape::parallelogram:
      return {closed_line({{slant, 0}, {w, 0}, {w - slant, h}, {0, h}})};
    case NodeShape::subroutine: {
      const double bar = std::min(slant, 10.0);
      return {{}, {{{bar, 0}, {bar, h}}, {{w - bar, 0}, {w - bar, h}}}};
    }
    case NodeShape::document:
      return document_silhouette(size, free.height);
    case NodeShape::note: {
      const double fold = std::min({14.0, w / 3, h / 3});
      return {closed_line({{}, {w - fold, 0}, {w, fold}, {w, h}, {0, h}}),
              {{{w - fold, 0}, {w - fold, fold}, {w, fold}}}};
    }
    case NodeShape::actor:
      return actor_silhouette(size, label.height);
    default:
      return {};
  }
}

ElementType element_type(NodeShape shape) {
  if (shape == NodeShape::circle) return ElementType::ellipse;
  const ElementType same = value_in(kElementTypes, name_in(kNodeShapes, shape));
  return same == ElementType::unknown ? ElementType::rectangle : same;
}

bool has_own_outline(NodeShape shape) {
  return shape == NodeShape::pill ||
         (shape >= NodeShape::cylinder && shape != NodeShape::subroutine);
}

}  // namespace vc::drawing
