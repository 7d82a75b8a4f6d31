#include "drawing/edit/overlaps.h"

#include <algorithm>

#include "base/limits.h"

namespace vc::drawing {
namespace {

constexpr double kOverlapSlack = 2;

struct PlacedFigure {
  const Element* element;
  Figure figure;
  std::optional<Figure> former;
  std::optional<std::size_t> frame;  // that it is in, or that it is
  bool is_frame;
};

bool is_behind_a_side(const std::vector<Point>& polygon, const std::vector<Point>& other) {
  for (std::size_t side = 0; side < polygon.size(); ++side) {
    const Point along = unit(polygon[(side + 1) % polygon.size()] - polygon[side]);
    const auto is_outside = [&](Point at) {
      return cross(along, at - polygon[side]) <= kOverlapSlack;
    };
    if (std::ranges::all_of(other, is_outside)) return true;
  }
  return false;
}

bool figures_meet(const Figure& one, const Figure& other) {
  return one.bounds().overlaps(other.bounds()) &&
         !is_behind_a_side(one.outline(), other.outline()) &&
         !is_behind_a_side(other.outline(), one.outline());
}

bool has_room_for(const Scene& scene, const PlacedFigure& outer, const Figure& around,
                  const Figure& inner) {
  if (outer.is_frame || outer.element->is_text() ||
      !around.bounds().grown(kOverlapSlack).holds(inner.bounds()) ||
      inner.bounds().grown(kOverlapSlack).holds(around.bounds())) {
    return false;
  }
  const Element* label = scene.label_of(*outer.element);
  return label == nullptr || !label->box()
                                  .moved(around.box.corner() - outer.figure.box.corner())
                                  .overlaps(inner.bounds());
}

}  // namespace

std::vector<std::pair<const Element*, const Element*>> new_overlaps(const Scene& scene,
                                                                    const SceneGeometry& geometry,
                                                                    const Composition& before) {
  const Diagram& diagram = geometry.diagram();
  std::vector<PlacedFigure> things;
  SpatialIndex index;
  const auto add = [&](const Element& element, Figure figure, std::optional<std::size_t> frame,
                       bool is_frame) {
    std::optional<Figure> former;
    if (const std::optional<Box> box = before.box_of(element)) {
      const Box now = element.box();
      former = figure;
      former->box = {figure.box.x + box->x - now.x, figure.box.y + box->y - now.y,
                     figure.box.width + box->width - now.width,
                     figure.box.height + box->height - now.height};
    }
    things.push_back({&element, figure, former, frame, is_frame});
    index.add(figure.bounds());
  };
  for (std::size_t at = 0; at < diagram.nodes.size(); ++at) {
    const DiagramNode& node = diagram.nodes[at];
    if (node.solid && !geometry.node_element(at)->has_points())
      add(*geometry.node_element(at), node.figure, node.frame, false);
  }
  for (std::size_t at = 0; at < diagram.frames.size(); ++at) {
    add(geometry.frame_element(at), {diagram.frames[at].box}, at, true);
  }
  const auto clash = [&](const PlacedFigure& one, const Figure& here, const PlacedFigure& other,
                         const Figure& there) {
    return !(one.is_frame && is_within(diagram, other.frame, one.frame)) &&
           !(other.is_frame && is_within(diagram, one.frame, other.frame)) &&
           figures_meet(here, there) && !has_room_for(scene, one, here, there) &&
           !has_room_for(scene, other, there, here);
  };
  const auto is_changed = [](const PlacedFigure& thing) {
    return !thing.former || thing.former->box != thing.figure.box;
  };
  std::vector<std::pair<const Element*, const Element*>> pairs;
  for (std::size_t at = 0; at < things.size() && pairs.size() <= limits::kListedEntries; ++at) {
    const PlacedFigure& one = things[at];
    if (!is_changed(one)) continue;
    index.each_near(one.figure.bounds(), [&](std::size_t item) {
      const PlacedFigure& other = things[item];
      if ((item <= at && is_changed(other)) || !clash(one, one.figure, other, other.figure)) return;
      if (one.former && other.former && clash(one, *one.former, other, *other.former)) return;
      pairs.emplace_back(one.element, other.element);
    });
  }
  return pairs;
}

}  // namespace vc::drawing
