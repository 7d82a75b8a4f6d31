#include "drawing/edit/scene_geometry.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "base/text/unicode.h"
#include "drawing/edit/title.h"
#include "drawing/format/label_text.h"
#include "drawing/geometry/end_labels.h"
#include "drawing/scene/labels.h"
#include "drawing/scene/parts.h"

namespace vc::drawing {
namespace {

constexpr double kGroupLabelHeight = 36;
constexpr TextStyle kFrameTitleStyle{font_family::kHelvetica, 14, 1.25};
// Geometry further out is no drawing but damage, and its arithmetic would overflow.
constexpr double kReach = 1e8;
// Kept free round an arrow's label.
constexpr double kEdgeLabelMargin = 4;

Size with_clearance(double width, double height) {
  return {std::ceil(width) + kEdgeLabelMargin, std::ceil(height) + kEdgeLabelMargin};
}

// Where a line through the shape crosses its diagonals (a diamond's axes), as Excalidraw's signed
// share of the way from the centre to the corner.
double focus_of(const Figure& figure, Point tip, Point direction) {
  const Point half{figure.box.width / 2, figure.box.height / 2};
  const bool diamond = figure.form == Form::diamond;
  const double steepest =
      std::max(std::abs(cross(direction, diamond ? Point{half.x, 0} : half)),
               std::abs(cross(direction, diamond ? Point{0, half.y} : Point{half.x, -half.y})));
  if (steepest <= 0) return 0;
  return std::clamp(cross(direction, figure.box.centre() - tip) / steepest, -1.0, 1.0);
}

Result<void> check_within_reach(const GraphView& view, const std::vector<Element*>& items) {
  const Box reach = Box{}.grown(kReach);
  for (const Element* item : items) {
    if (reach.holds(item->box()) && std::abs(item->get(field::kAngle)) < kReach) continue;
    return limit_error("The position or size of " + quote(view.name_of(*item)),
                       "100 million pixels", "Delete that element, and try again.");
  }
  return {};
}

// But for the rounding of stored numbers.
bool is_same_route(const ArrowPath& one, const ArrowPath& other) {
  return one.style == other.style &&
         std::ranges::equal(one.points, other.points,
                            [](Point a, Point b) { return distance(a, b) < 0.03; });
}

bool is_label_covered(const Diagram& diagram, std::size_t edge, const Box& label) {
  const auto covers = [&](const DiagramNode& node) {
    return node.solid && node.figure.bounds().overlaps(label);
  };
  const auto meets = [&](const DiagramEdge& other) {
    if (&other == &diagram.edges[edge] || other.path.points.empty()) return false;
    const std::vector<Point>& points = other.path.points;
    const auto is_cut = [&](Point from, Point to) { return cuts({from, to}, label); };
    return (!other.label.empty() && label_box(other).overlaps(label)) ||
           std::ranges::adjacent_find(points, is_cut) != points.end();
  };
  return std::ranges::any_of(diagram.nodes, covers) || std::ranges::any_of(diagram.edges, meets);
}

double smallest_label_size(const Scene& scene) {
  double size = pixels_of(FontSize::medium);
  for (const Element* text : scene.live()) {
    if (text->is_text() && scene.whole_of(*text) != text)
      size = std::min(size, text->get(field::kFontSize));
  }
  return size;
}

std::vector<std::size_t> indices_of(
    const std::vector<Element*>& elements,
    const std::unordered_map<const Element*, std::size_t>& indices) {
  std::vector<std::size_t> found;
  for (const Element* element : elements) {
    if (const auto entry = indices.find(element); entry != indices.end()) {
      found.push_back(entry->second);
    }
  }
  std::ranges::sort(found);
  found.erase(std::ranges::unique(found).begin(), found.end());
  return found;
}

}  // namespace

Result<DiagramFrame> diagram_frame(const Scene& scene, const Element& frame) {
  const Element* text =
      frame.is_box() ? scene.label_of(frame) : scene.part_of(frame, role::kHeading);
  DiagramFrame measured{.box = frame.box(), .title_inside = frame.is_box() || text != nullptr};
  if (const std::string_view direction = frame.tag(tags::kDirection); !direction.empty()) {
    measured.direction = value_in(kLayoutDirections, direction);
  }
  if (text == nullptr && frame.is_box()) return measured;
  VC_TRY(const TextRuler ruler,
         text != nullptr ? ruler_of(*text) : TextRuler::open(kFrameTitleStyle));
  const TextSize title = ruler.measure(text == nullptr  ? frame.frame_title()
                                       : frame.is_box() ? unwrapped_text(*text)
                                                        : text->get(field::kText));
  measured.title = {std::ceil(title.width), title.height};
  // A canvas writes a group's label above it, and cuts it to the width that a person chose.
  if (!frame.tag(tags::kCard).empty()) {
    measured.title_inside = false;
    measured.title.height = std::max(title.height, kGroupLabelHeight);
    if (frame.tag(tags::kName).empty())
      measured.title.width = std::min(measured.title.width, measured.box.width / 2);
  }
  return measured;
}

Result<void> refit_frame(const Scene& scene, const Element& frame) {
  if (Element* label = scene.label_of(frame)) VC_CHECK(fit_text(scene, *label));
  refit_parts(scene, frame);
  return {};
}

Binding binding_to(const Element& target, const ArrowPath& path, ArrowEnd end) {
  Figure figure = target.figure();
  const Point centre = figure.box.centre();
  const double angle = std::exchange(figure.angle, 0);
  const auto from_end = [&](std::size_t steps) {
    const std::size_t last = path.points.size() - 1;
    steps = std::min(steps, last);
    return rotated(path.points[end == ArrowEnd::start ? steps : last - steps], centre, -angle);
  };
  const Point tip = from_end(0);
  const Point direction = unit(tip - from_end(1));
  const std::vector<Point> outline = figure.outline();
  // An elbow is fixed where it ends. Any other arrow aims at a point inside, and stops short.
  Point fixed = tip + (direction * dot(centre - tip, direction));
  if (path.style == PathStyle::elbow || depth_in(outline, fixed) < 0) fixed = tip;
  return {.element_id = std::string(target.id()),
          .focus = focus_of(figure, tip, direction),
          .gap = std::max(1.0, -depth_in(outline, tip)),
          .fixed_point = {(fixed.x - figure.box.x) / std::max(1.0, figure.box.width),
                          (fixed.y - figure.box.y) / std::max(1.0, figure.box.height)}};
}

Result<SceneGeometry> SceneGeometry::of(const Scene& scene, const GraphView& view) {
  SceneGeometry geometry(scene);
  const std::vector<Element*> items = view.items();
  VC_CHECK(check_within_reach(view, items));
  for (Element* frame : items) {
    if (!frame->is_frame()) continue;
    geometry.frame_indices_[frame] = geometry.frames_.size();
    geometry.frames_.push_back(frame);
    VC_TRY(geometry.diagram_.frames.emplace_back(), diagram_frame(scene, *frame));
  }
  for (const auto& [frame, index] : geometry.frame_indices_) {
    if (const Element* parent = scene.frame_of(*frame)) {
      geometry.diagram_.frames[index].parent = geometry.frame_indices_.at(parent);
    }
  }
  geometry.diagram_.font_size = smallest_label_size(scene);
  for (Element* element : items) {
    if (element->is_frame() || element->is_arrow()) continue;
    DiagramNode node{.figure = element->figure()};
    if (const Element* frame = scene.frame_of(*element))
      node.frame = geometry.frame_indices_.at(frame);
    geometry.node_indices_[element] = geometry.nodes_.size();
    geometry.nodes_.push_back(element);
    geometry.diagram_.nodes.push_back(node);
  }
  for (Element* arrow : items) {
    if (arrow->is_arrow()) VC_CHECK(geometry.add_edge(*arrow));
  }
  return geometry;
}

std::size_t SceneGeometry::end_node(const Element& arrow, ArrowEnd end, const ArrowPath& path) {
  Element* target = scene_->target_of(arrow, end);
  if (target != nullptr) target = scene_->find(scene_->whole_of(*target)->id());
  if (const auto known = node_indices_.find(target); known != node_indices_.end()) {
    return known->second;
  }
  DiagramNode node{.pinned = true, .solid = false};
  if (target != nullptr && target->is_frame()) {
    node.figure.box = target->box();
    node.frame = frame_indices_.at(target);
    node_indices_[target] = nodes_.size();
  } else {
    target = nullptr;
    const Point tip = path.points.empty()      ? arrow.box().corner()
                      : end == ArrowEnd::start ? path.points.front()
                                               : path.points.back();
    node.figure.box = Box::around(tip, {});
  }
  nodes_.push_back(target);
  diagram_.nodes.push_back(node);
  return nodes_.size() - 1;
}

Result<void> SceneGeometry::add_edge(Element& arrow) {
  DiagramEdge edge{.path = arrow.path()};
  if (edge.path.points.size() < 2) {
    if (!arrow.is_changed()) return {};  // Excalidraw drops it, and it is not ours to mend
    edge.path.points.clear();
  }
  edge.from = end_node(arrow, ArrowEnd::start, edge.path);
  edge.to = end_node(arrow, ArrowEnd::end, edge.path);
  if (const Element* label = scene_->label_of(arrow)) {
    // As on the shortest arrow, so that a layout does not depend on the one before it.
    VC_TRY(const TextRuler ruler, ruler_of(*label));
    const TextSize size =
        ruler.measure(ruler.wrap(unwrapped_text(*label), least_arrow_label_width(*label)));
    edge.label = with_clearance(size.width, size.height);
  }
  const auto size_of = [&](std::string_view role) {
    const Element* text = scene_->part_of(arrow, role);
    return text != nullptr ? with_clearance(text->size().width, text->size().height) : Size{};
  };
  edge.start_label = size_of(role::kStartLabel);
  edge.end_label = size_of(role::kEndLabel);
  edge_indices_[&arrow] = edges_.size();
  edges_.push_back(&arrow);
  diagram_.edges.push_back(std::move(edge));
  return {};
}

Diagram SceneGeometry::as_drawn() const {
  Diagram drawn = diagram_;
  for (std::size_t i = 0; i < edges_.size(); ++i) {
    const Element* label = scene_->label_of(*edges_[i]);
    if (label == nullptr) continue;
    double& width = drawn.edges[i].label.width;
    width = std::max(width, with_clearance(label->get(field::kWidth), 0).width);
  }
  return drawn;
}

DiagramChanges SceneGeometry::changes_of(const PendingChanges& pending) const {
  DiagramChanges changes{
      indices_of(pending.unplaced, node_indices_), indices_of(pending.resized, node_indices_),
      indices_of(pending.moved, node_indices_), indices_of(pending.rerouted, edge_indices_),
      indices_of(pending.relabelled, edge_indices_)};
  // Each node takes the strongest of its changes alone.
  const auto among = [](const std::vector<std::size_t>& sorted) {
    return [&sorted](std::size_t node) { return std::ranges::binary_search(sorted, node); };
  };
  std::erase_if(changes.unplaced, among(changes.moved));
  std::erase_if(changes.resized, among(changes.moved));
  std::erase_if(changes.resized, among(changes.unplaced));
  return changes;
}

Result<void> SceneGeometry::apply(Diagram arranged, const DiagramChanges& changes) const {
  std::vector<bool> node_changed(nodes_.size());
  for (const auto* list : {&changes.unplaced, &changes.resized, &changes.moved}) {
    for (const std::size_t node : *list) node_changed[node] = true;
  }
  for (std::size_t i = 0; i < nodes_.size(); ++i) {
    const Point offset =
        arranged.nodes[i].figure.box.corner() - diagram_.nodes[i].figure.box.corner();
    if (arranged.nodes[i].figure.box != diagram_.nodes[i].figure.box) node_changed[i] = true;
    if (!diagram_.nodes[i].solid) continue;
    nodes_[i]->move_by(offset);
    if (offset != Point{} || (node_changed[i] && !scene_->parts(*nodes_[i]).empty())) {
      refit_parts(*scene_, *nodes_[i]);
    }
  }
  for (std::size_t i = 0; i < frames_.size(); ++i) {
    const Box& box = arranged.frames[i].box;
    if (box != diagram_.frames[i].box) frames_[i]->set_box(box);
    if (frames_[i]->is_changed()) VC_CHECK(refit_frame(*scene_, *frames_[i]));
  }
  std::vector<std::size_t> with_end_labels;
  for (std::size_t i = 0; i < edges_.size(); ++i) {
    const DiagramEdge& edge = arranged.edges[i];
    const bool changed = !is_same_route(edge.path, diagram_.edges[i].path) ||
                         node_changed[edge.from] || node_changed[edge.to] ||
                         std::ranges::binary_search(changes.rerouted, i);
    const bool is_relabelled = std::ranges::binary_search(changes.relabelled, i);
    if (!(changed || is_relabelled) || edge.path.points.size() < 2) continue;
    if (changed) write_route(arranged, i);
    VC_CHECK(fit_edge_label(arranged, i));
    frame_edge(arranged, i);
    if (!scene_->parts(*edges_[i]).empty()) with_end_labels.push_back(i);
  }
  if (!with_end_labels.empty()) put_end_labels(arranged, with_end_labels);
  place_title(*scene_);
  return {};
}

void SceneGeometry::put_end_labels(const Diagram& arranged,
                                   const std::vector<std::size_t>& edges) const {
  const std::vector<EndLabelBoxes> boxes = place_end_labels(arranged);
  for (const std::size_t edge : edges) {
    const Element* frame = scene_->find(edges_[edge]->get(field::kFrameId));
    for (Element* text : scene_->parts(*edges_[edge])) {
      const bool is_start = text->tag(tags::kPart) == role::kStartLabel;
      text->set_box(
          Box::around((is_start ? boxes[edge].start : boxes[edge].end).centre(), text->size()));
      text->set(field::kFrameId,
                frame != nullptr && frame->box().holds(text->box()) ? frame->id() : "");
    }
  }
}

void SceneGeometry::write_route(const Diagram& arranged, std::size_t edge) const {
  Element& arrow = *edges_[edge];
  const ArrowPath& path = arranged.edges[edge].path;
  arrow.set_path(path);
  for (const ArrowEnd end : {ArrowEnd::start, ArrowEnd::end}) {
    if (const Element* target = scene_->target_of(arrow, end)) {
      arrow.set_binding(end, binding_to(*target, path, end));
    }
  }
}

// On a long arrow Excalidraw unwraps a label. Where it would then cover something, the planned line
// breaks become part of the text.
Result<void> SceneGeometry::fit_edge_label(Diagram& arranged, std::size_t edge) const {
  Element* label = scene_->label_of(*edges_[edge]);
  if (label == nullptr) return {};
  VC_CHECK(fit_text(*scene_, *label));
  Size& planned = arranged.edges[edge].label;
  const Box drawn = label->box();
  if (drawn.width <= planned.width) return {};
  const std::string raw(raw_text(*label));
  if (!is_label_covered(arranged, edge, drawn.grown(kEdgeLabelMargin / 2)) ||
      has_link_markup(raw)) {
    planned.width = drawn.width;
    return {};
  }
  VC_CHECK(wrap_text(*label, least_arrow_label_width(*label)));
  const std::string lines = escaped_label(label->get(field::kText));
  label->set_tag(tags::kLabel, raw);
  label->set(field::kOriginalText, lines);
  if (label->has(field::kRawText)) label->set(field::kRawText, lines);
  return fit_text(*scene_, *label);
}

// An arrow within a frame belongs to it, so that it is dragged along. Any other would be clipped.
void SceneGeometry::frame_edge(const Diagram& arranged, std::size_t edge) const {
  const DiagramEdge& route = arranged.edges[edge];
  std::optional<std::size_t> frame =
      common_frame(arranged, arranged.nodes[route.from].frame, arranged.nodes[route.to].frame);
  const Element* label = scene_->label_of(*edges_[edge]);
  Box extent = bounds_of(route.path.traced());
  if (label != nullptr) extent = extent.united(label->box());
  while (frame && !arranged.frames[*frame].box.holds(extent))
    frame = arranged.frames[*frame].parent;
  set_frame(*scene_, *edges_[edge], frame ? frames_[*frame] : nullptr);
}

Result<void> settle_changes(const Scene& scene, const GraphView& view,
                            const PendingChanges& pending, const LayoutOptions& options) {
  VC_TRY(const SceneGeometry geometry, SceneGeometry::of(scene, view));
  const DiagramChanges changes = geometry.changes_of(pending);
  Diagram arranged = geometry.as_drawn();
  for (const std::size_t rider : geometry.changes_of({.moved = pending.riders}).moved) {
    arranged.nodes[rider].solid = false;
    arranged.nodes[rider].frame.reset();
  }
  settle(arranged, changes, options);
  return geometry.apply(std::move(arranged), changes);
}

}  // namespace vc::drawing
