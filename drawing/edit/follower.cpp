#include "drawing/edit/follower.h"

#include <algorithm>
#include <numbers>

#include "drawing/edit/scene_geometry.h"
#include "drawing/geometry/line_walk.h"
#include "drawing/scene/parts.h"

namespace vc::drawing {
namespace {

constexpr double kEndZone = 100;  // within which a mark belongs to a line's end

bool is_same_motion(Point one, Point other) {
  return distance(one, other) < 0.01;
}

// Moves the last point. A line of level and upright runs stays one.
void drag_last_point(ArrowPath& path, Point by) {
  constexpr double kStraightSlack = 4;
  std::vector<Point>& points = path.points;
  const Point run = points.back() - points[points.size() - 2];
  const bool is_level = std::abs(run.y) < kStraightSlack;
  const Point sideways = is_level ? Point{0, by.y} : Point{by.x, 0};
  const bool is_square = (is_level || std::abs(run.x) < kStraightSlack) && sideways != Point{} &&
                         (points.size() == 2 || path.style != PathStyle::rounded);
  if (is_square && points.size() == 2) {
    const Point bend = midpoint(points.front(), points.back() + by - sideways);
    points.insert(points.begin() + 1, {bend, bend + sideways});
    path.style = PathStyle::sharp;
  } else if (is_square) {
    points[points.size() - 2] = points[points.size() - 2] + sideways;
  }
  points.back() = points.back() + by;
}

Point heading_along(const LineWalk& walk, double along) {
  return unit(walk.at(along + 4) - walk.at(along - 4));
}

// The nodes that have nothing drawn in them but writing, by where they are now.
class Obstacles {
 public:
  Obstacles(const GraphView& view, const Composition& composition) {
    for (const Element* item : view.items()) {
      if (view.kind_of(*item) != ItemKind::node ||
          !std::ranges::all_of(composition.contents_of(*item), &Element::is_text)) {
        continue;
      }
      index_.add(nodes_.emplace_back(item, item->figure().bounds()).second);
    }
  }

  template <typename Test>
  bool any_near(const Box& box, const Test& test) const {
    return index_.any_near(
        box, [&](std::size_t at) { return test(*nodes_[at].first, nodes_[at].second); });
  }

 private:
  std::vector<std::pair<const Element*, Box>> nodes_;
  SpatialIndex index_;
};

// On the side of the line and as far along it as before, or where else there is room.
void put_beside_line(Element& text, const LineWalk& was, const LineWalk& is,
                     const Obstacles& obstacles) {
  constexpr double kLabelGap = 6;
  const Box box = text.box();
  const double along = was.nearest_to(box.centre());
  const double side = cross(heading_along(was, along), box.centre() - was.at(along)) < 0 ? -1 : 1;
  const bool is_tilted = text.get(field::kAngle) != 0;
  const auto spot = [&](double share, double sign) {
    const Point ahead = heading_along(is, share * is.length());
    const Point normal = Point{-ahead.y, ahead.x} * sign;
    const double reach = is_tilted ? box.height / 2 : half_extent_along(box.size(), normal);
    const double slope = std::atan(ahead.y / (ahead.x == 0 ? 1e-9 : ahead.x));
    return Figure{
        Box::around(is.at(share * is.length()) + (normal * (reach + kLabelGap)), box.size()),
        Form::rectangle, !is_tilted ? 0 : slope + (slope < 0 ? 2 * std::numbers::pi : 0)};
  };
  const auto is_free = [&](const Figure& figure) {
    const Box bounds = figure.bounds();
    return is.gap_to(figure) > 0 &&
           !obstacles.any_near(bounds, [&](const Element& node, const Box& other) {
             return &node != &text && other.overlaps(bounds);
           });
  };
  const double own_share = std::clamp(along / std::max(1.0, was.length()), 0.05, 0.95);
  std::vector<Figure> spots;
  for (const double share : {own_share, 0.5, 0.35, 0.65, 0.2, 0.8}) {
    for (const double sign : {side, -side}) spots.push_back(spot(share, sign));
  }
  const auto free = std::ranges::find_if(spots, is_free);
  const Figure& best = free != spots.end() ? *free : spots.front();
  text.move_by(rounded(best.box.corner() - box.corner()));
  if (is_tilted) text.set(field::kAngle, best.angle);
}

void put_on_line(Element& mark, const LineWalk& was, const LineWalk& is) {
  const double along = was.nearest_to(mark.box().centre());
  const double end = along < was.length() / 2 ? 0 : 1;
  const double share = std::abs(along - (end * was.length())) < std::min(kEndZone, was.length() / 3)
                           ? end
                           : along / was.length();
  mark.move_by(is.at(share * is.length()) - was.at(share * was.length()));
}

}  // namespace

void bind_end(Element& arrow, ArrowEnd end, Element& target) {
  arrow.set_binding(end, binding_to(target, arrow.path(), end));
  target.list(arrow.id(), "arrow");
}

Follower::Follower(const Scene& scene, const GraphView& view)
    : scene_(scene), view_(view), before_(scene, view) {
  for (const Element* item : before_.items()) {
    if (!item->is_linear() || !before_.is_follower(*item)) continue;
    if (ArrowPath path = item->path(); path.points.size() > 1) paths_[item] = std::move(path);
  }
}

bool Follower::has_changed(const Element* item) const {
  return item != nullptr && item->is_live() &&
         before_.box_of(*item).value_or(item->box()) != item->box();
}

// Where a point at or in the item has gone with it.
Point Follower::motion_at(const Element* item, Point point) const {
  if (!has_changed(item)) return {};
  const Box was = *before_.box_of(*item);
  const Box is = item->box();
  const auto along = [](double at, double start, double size, double new_start, double new_size) {
    const double share = std::clamp((at - start) / std::max(1.0, size), 0.0, 1.0);
    return new_start - start + (share * (new_size - size));
  };
  return {along(point.x, was.x, was.width, is.x, is.width),
          along(point.y, was.y, was.height, is.y, is.height)};
}

// An end that meets nothing goes with what the line is drawn in, unless that only grew.
Point Follower::motion_of_end(const Element& line, ArrowEnd end, Point tip) const {
  if (const Element* met = before_.met_by(line, end); met != nullptr && met->is_live()) {
    return motion_at(met, tip);
  }
  const Element* outer = before_.holder_of(line);
  if (outer == nullptr) outer = scene_.frame_of(line);
  if (!has_changed(outer)) return {};
  const Box was = *before_.box_of(*outer);
  return outer->box().holds(was) ? Point{} : outer->box().corner() - was.corner();
}

bool Follower::ends_on_a_line(const Element& line, Point tip) const {
  constexpr double kJoinSlack = 12;
  return std::ranges::any_of(before_.items(), [&](const Element* other) {
    return other != &line && other->is_linear() &&
           before_.box_of(*other)->grown(kJoinSlack).holds(tip);
  });
}

// False for an arrow that needs a new route.
bool Follower::follow_ends(Element& line, const ArrowPath& path) {
  const Element* from = before_.met_by(line, ArrowEnd::start);
  const Element* to = before_.met_by(line, ArrowEnd::end);
  Point start = motion_of_end(line, ArrowEnd::start, path.points.front());
  Point end = motion_of_end(line, ArrowEnd::end, path.points.back());
  if (start == Point{} && end == Point{}) return true;
  // A line that hangs from one shape is part of it.
  if (!line.is_arrow() && (from == nullptr) != (to == nullptr) &&
      !ends_on_a_line(line, from == nullptr ? path.points.front() : path.points.back())) {
    start = end = from == nullptr ? end : start;
  }
  if (is_same_motion(start, end)) {
    move_with_parts(scene_, line, start);
    return true;
  }
  const bool is_bound = scene_.target_of(line, ArrowEnd::start) != nullptr &&
                        scene_.target_of(line, ArrowEnd::end) != nullptr;
  if (is_bound) return false;
  ArrowPath dragged = path;
  for (const Point by : {end, start}) {
    drag_last_point(dragged, by);
    std::ranges::reverse(dragged.points);
  }
  line.set_path(dragged);
  if (!line.is_arrow()) return true;
  for (const ArrowEnd which : {ArrowEnd::start, ArrowEnd::end}) {
    Element* met = before_.met_by(line, which);
    if (has_changed(met) && scene_.target_of(line, which) == nullptr) bind_end(line, which, *met);
  }
  return false;
}

void Follower::follow_captions() {
  for (const Element* item : before_.items()) {
    Element* caption = before_.caption_of(*item);
    if (caption == nullptr || !caption->is_live() || is_left(*caption)) continue;
    const Box was = *before_.box_of(*item);
    const Box own = *before_.box_of(*caption);
    const bool is_centred = std::abs(own.centre().x - was.centre().x) < std::abs(own.x - was.x);
    caption->move_by(motion_at(item, {is_centred ? was.centre().x : was.x, was.y}));
  }
}

// Those whose route or label now lies on a node that it was clear of.
void Follower::add_buried_edges(std::vector<Element*>& rerouted) const {
  const Obstacles obstacles(view_, before_);
  const std::unordered_set<const Element*> is_rerouted(rerouted.begin(), rerouted.end());
  for (Element* arrow : before_.items()) {
    if (!paths_.contains(arrow) || is_rerouted.contains(arrow) || !arrow->is_live() ||
        view_.kind_of(*arrow) != ItemKind::edge) {
      continue;
    }
    const Point motion = motion_at(arrow, {});
    const std::vector<Point> line = arrow->path().traced();
    const Element* label = scene_.label_of(*arrow);
    const auto meets = [&](const Box& box) {
      if (box.holds(line.front()) || box.holds(line.back())) return false;
      if (label != nullptr && label->box().overlaps(box)) return true;
      for (std::size_t i = 1; i < line.size(); ++i) {
        if (cuts({line[i - 1], line[i]}, box)) return true;
      }
      return false;
    };
    const auto buries = [&](const Element& node, const Box& box) {
      const std::optional<Box> was = before_.box_of(node);
      return was && (motion != Point{} || has_changed(&node)) && before_.owner_of(node) != arrow &&
             &node != before_.met_by(*arrow, ArrowEnd::start) &&
             &node != before_.met_by(*arrow, ArrowEnd::end) && meets(box) &&
             !meets(was->moved(motion));
    };
    const Box reach = label != nullptr ? bounds_of(line).united(label->box()) : bounds_of(line);
    if (obstacles.any_near(reach, buries)) rerouted.push_back(arrow);
  }
}

std::vector<Element*> Follower::follow_nodes() {
  std::vector<Element*> rerouted;
  if (std::ranges::none_of(before_.items(), [&](const Element* item) { return has_changed(item); }))
    return rerouted;
  follow_captions();
  for (Element* line : before_.items()) {
    const auto path = paths_.find(line);
    const Element* owner = before_.owner_of(*line);
    if (path == paths_.end() || !line->is_live() || owner != nullptr) continue;
    if (!follow_ends(*line, path->second)) rerouted.push_back(line);
  }
  add_buried_edges(rerouted);
  return rerouted;
}

void Follower::follow_layout() {
  for (Element* line : before_.items()) {
    const auto path = paths_.find(line);
    if (path != paths_.end() && !line->is_arrow() && before_.owner_of(*line) == nullptr)
      follow_ends(*line, path->second);
  }
}

std::vector<Element*> Follower::riders_of(const std::vector<Element*>& arrows) const {
  const std::unordered_set<const Element*> owners(arrows.begin(), arrows.end());
  std::vector<Element*> riders = before_.items();
  std::erase_if(riders, [&](const Element* item) {
    const Element* owner = before_.owner_of(*item);
    return owner == nullptr || !owners.contains(owner) || is_left(*item);
  });
  return riders;
}

void Follower::follow_lines() {
  std::optional<Obstacles> obstacles;
  for (Element* rider : before_.items()) {
    const auto old = paths_.find(before_.owner_of(*rider));
    if (old == paths_.end() || !old->first->is_live() || !rider->is_live() || is_left(*rider))
      continue;
    const ArrowPath& was = old->second;
    const ArrowPath is = old->first->path();
    if (is.points.size() < 2) continue;
    const Point shift = is.points.front() - was.points.front();
    const auto keeps_form = [&](Point one, Point other) {
      return distance(one + shift, other) < 0.1;
    };
    if (std::ranges::equal(was.points, is.points, keeps_form)) {
      rider->move_by(shift);
    } else if (rider->is_text()) {
      if (!obstacles) obstacles.emplace(view_, before_);
      put_beside_line(*rider, LineWalk(was.traced()), LineWalk(is.traced()), *obstacles);
    } else {
      put_on_line(*rider, LineWalk(was.traced()), LineWalk(is.traced()));
    }
  }
}

}  // namespace vc::drawing
