// Where an element stands, and where an arrow runs and ends.

#include <algorithm>
#include <cmath>

#include "base/json.h"
#include "drawing/scene/element.h"

namespace vc::drawing {
namespace {

double bounded(const Json& number) {
  return std::clamp(number.get<double>(), -kLargestNumber, kLargestNumber);
}

// As stored, which is from the element's `x` and `y`, and moved by `offset`.
std::vector<Point> stored_points(const Json& element, Point offset = {}) {
  std::vector<Point> points;
  for (const Json& pair : array_member(element, "points")) {
    if (!pair.is_array() || pair.size() < 2 || !pair[0].is_number() || !pair[1].is_number())
      continue;
    points.push_back(offset + Point{bounded(pair[0]), bounded(pair[1])});
  }
  return points;
}

Point stored_corner(const Element& element) {
  return {element.get(field::kX), element.get(field::kY)};
}

}  // namespace

Point Element::origin() const {
  const std::vector<Point> all = has_points() ? stored_points(*json_) : std::vector<Point>();
  if (!all.empty()) return stored_corner(*this) + all.front();
  return is_linear() ? stored_corner(*this) : box().corner();
}

std::vector<Point> Element::points() const {
  if (!has_points()) return {};
  if (is_linear() && !member(*json_, "points").is_array()) {
    return {{}, {get(field::kWidth), get(field::kHeight)}};
  }
  std::vector<Point> all = stored_points(*json_);
  const Point first = all.empty() ? Point{} : all.front();
  for (Point& point : all) point = point - first;
  return all;
}

Size Element::size() const {
  const std::vector<Point> all = points();
  return all.empty() ? box().size() : bounds_of(all).size();
}

Box Element::box() const {
  if (has_points()) {
    const std::vector<Point> all = stored_points(*json_, stored_corner(*this));
    if (!all.empty()) return bounds_of(all);
  }
  const Box given{get(field::kX), get(field::kY), get(field::kWidth), get(field::kHeight)};
  if (given.width >= 0 && given.height >= 0) return given;
  return Box::spanning(given.corner(), {given.right(), given.bottom()});
}

Figure Element::figure() const {
  const ElementType kind = type();
  const Form form = kind == ElementType::ellipse   ? Form::ellipse
                    : kind == ElementType::diamond ? Form::diamond
                                                   : Form::rectangle;
  return {box(), form, get(field::kAngle)};
}

void Element::set_box(const Box& box) {
  set(field::kX, box.x);
  set(field::kY, box.y);
  set(field::kWidth, box.width);
  set(field::kHeight, box.height);
}

void Element::move_by(Point offset) {
  for (const auto& [axis, step] :
       {std::pair{field::kX, offset.x}, std::pair{field::kY, offset.y}}) {
    if (std::abs(step) < 1e-6) continue;
    // What a person drew keeps its fractions, so that things that move together stay together.
    const double moved = get(axis) + step;
    Json rounded = rounded_number(moved);
    set_json(axis.key,
             std::abs(rounded.get<double>() - moved) < 1e-6 ? std::move(rounded) : Json(moved));
  }
}

ArrowPath Element::path() const {
  ArrowPath path{stored_points(*json_, stored_corner(*this))};
  if (get(field::kElbowed)) {
    path.style = PathStyle::elbow;
  } else if (largest_corner_radius()) {
    path.style = PathStyle::rounded;
  }
  if (const double angle = get(field::kAngle); angle != 0 && !path.points.empty()) {
    const Point centre = bounds_of(path.traced()).centre();
    for (Point& point : path.points) point = rotated(point, centre, angle);
  }
  return path;
}

void Element::set_path(const ArrowPath& path) {
  const Point first = path.points.front();
  const Box extent = bounds_of(path.points);
  set_box({first.x, first.y, extent.width, extent.height});
  set(field::kAngle, 0);
  Json pairs = Json::array();
  for (const Point point : path.points) {
    pairs.push_back({rounded_number(point.x - first.x), rounded_number(point.y - first.y)});
  }
  set_json("points", std::move(pairs));
  set_roundness(path.style == PathStyle::rounded ? 2 : 0);
  const bool elbow = path.style == PathStyle::elbow;
  if (elbow != get(field::kElbowed)) set(field::kElbowed, elbow);
  for (const char* key : {"fixedSegments", "startIsSpecial", "endIsSpecial"}) {
    if (!elbow) {
      erase({key});
    } else if (has({key}) || !mentions({key})) {
      edit()[key] = nullptr;
    }
  }
}

std::string_view Element::bound_to(ArrowEnd end) const {
  return string_member(member(*json_, binding_key(end)), "elementId");
}

bool Element::has_fixed_point(ArrowEnd end) const {
  return member(member(*json_, binding_key(end)), "fixedPoint").is_array();
}

void Element::set_binding(ArrowEnd end, const std::optional<Binding>& binding) {
  if (!binding) return set_json(binding_key(end), Json());
  // Excalidraw avoids the exact middle, where it could not tell which side is meant.
  const auto fraction = [](double value) {
    return rounded_number(std::abs(value - 0.5) < 1e-4 ? 0.5001 : value, 1e4);
  };
  Json fields = Json::object();
  fields.get_ref<Json::object_t&>().reserve(5);
  append_member(fields, "elementId", binding->element_id);
  append_member(fields, "focus", rounded_number(binding->focus, 1e4));
  append_member(fields, "gap", rounded_number(binding->gap));
  append_member(fields, "fixedPoint",
                Json::array({fraction(binding->fixed_point.x), fraction(binding->fixed_point.y)}));
  append_member(fields, "mode", "orbit");
  set_json(binding_key(end), std::move(fields));
}

void Element::retarget(ArrowEnd end, std::string_view id) {
  if (bound_to(end) != id) edit()[std::string(binding_key(end))]["elementId"] = id;
}

}  // namespace vc::drawing
