#include "drawing/edit/relayout.h"

#include <algorithm>
#include <cmath>
#include <unordered_map>
#include <unordered_set>

#include "base/disjoint_sets.h"
#include "drawing/edit/editor.h"
#include "drawing/geometry/quality.h"

namespace vc::drawing {
namespace {

// Between a layout and what stays where it is.
constexpr double kBystanderGap = 40;
constexpr int kSettlingRounds = 8;

bool is_ours(const Element* element) {
  return element != nullptr && !element->tag(tags::kName).empty();
}

// Nodes that move together.
struct Piece {
  std::vector<std::size_t> members;
  DiagramNode node;         // what the layout sees
  bool is_simple = false;   // one shape, to which the layout can route arrows itself
  bool takes_part = false;  // or else it stays, as a bystander
};

class PieceFinder {
 public:
  PieceFinder(const Scene& scene, const SceneGeometry& geometry)
      : scene_(scene),
        geometry_(geometry),
        nodes_(geometry.diagram().nodes),
        sets_(nodes_.size()),
        is_connected_(nodes_.size()) {
    for (const DiagramEdge& edge : geometry.diagram().edges) {
      is_connected_[edge.from] = is_connected_[edge.to] = true;
    }
  }

  std::vector<Piece> pieces() {
    join_groups();
    join_contents();
    std::vector<Piece> found;
    for (std::vector<std::size_t>& members : sets_.members()) {
      describe(found.emplace_back(Piece{.members = std::move(members)}));
    }
    return found;
  }

 private:
  // A group of ours alone only names nodes that are dragged together, and is laid out freely.
  void join_groups() {
    std::unordered_map<std::string, std::size_t> own_members;
    for (const bool ours : {false, true}) {
      for (std::size_t node = 0; node < nodes_.size(); ++node) {
        const Element* element = geometry_.node_element(node);
        if (!nodes_[node].solid || is_ours(element) != ours || element->outer_group().empty())
          continue;
        if (!ours) own_members.try_emplace(element->outer_group(), node);
        const auto first = own_members.find(element->outer_group());
        if (first != own_members.end()) sets_.join(first->second, node);
      }
    }
  }

  // A shape carries the writing on it. It carries connected nodes only if it is a zone, and not
  // itself a node that happens to lie over them.
  bool carries(std::size_t outer, std::size_t inner) const {
    const Element* passenger = geometry_.node_element(inner);
    if ((is_ours(passenger) && is_ours(geometry_.node_element(outer))) ||
        (passenger != nullptr && passenger->is_frame()))
      return false;
    const Box outer_box = nodes_[outer].figure.bounds();
    const Box inner_box = nodes_[inner].figure.bounds();
    if (!outer_box.holds(inner_box) || inner_box.holds(outer_box)) return false;
    if (passenger == nullptr || !is_connected_[inner]) return true;
    const Element* label = scene_.label_of(*geometry_.node_element(outer));
    return !is_connected_[outer] &&
           (label == nullptr || label->get(field::kVerticalAlign) != Alignment::middle);
  }

  void join_contents() {
    std::vector<std::pair<double, std::size_t>> by_left;
    by_left.reserve(nodes_.size());
    for (std::size_t node = 0; node < nodes_.size(); ++node) {
      by_left.emplace_back(nodes_[node].figure.bounds().x, node);
    }
    std::ranges::sort(by_left);
    for (std::size_t outer = 0; outer < nodes_.size(); ++outer) {
      const Element* element = geometry_.node_element(outer);
      if (element == nullptr || !(element->is_shape() || element->is_image())) continue;
      const Box box = nodes_[outer].figure.bounds();
      auto next = std::ranges::lower_bound(by_left, std::pair<double, std::size_t>(box.x, 0));
      for (; next != by_left.end() && next->first <= box.right(); ++next) {
        if (carries(outer, next->second)) sets_.join(outer, next->second);
      }
    }
  }

  void describe(Piece& piece) const {
    piece.node = nodes_[piece.members.front()];
    std::optional<Box> bounds;
    for (const std::size_t member : piece.members) {
      const Element* element = geometry_.node_element(member);
      if (!nodes_[member].solid) {
        piece.is_simple = piece.members.size() == 1;
        continue;
      }
      include(bounds, nodes_[member].figure.bounds());
      piece.node.pinned |= element->get(field::kLocked);
      piece.takes_part |=
          is_ours(element) || is_connected_[member] || nodes_[member].frame ||
          ((element->is_shape() || element->is_image()) && !element->get(field::kLocked));
      piece.is_simple = piece.members.size() == 1 && !element->has_points();
    }
    if (piece.node.frame && geometry_.frame_element(*piece.node.frame).get(field::kLocked))
      piece.takes_part = false;
    if (!bounds || piece.is_simple) return;
    // On whole pixels, so that it is the same size wherever it has been moved to.
    const Box box = bounds->grown(0.5);
    piece.node.figure = {
        Box::spanning({std::floor(box.x + 1e-6), std::floor(box.y + 1e-6)},
                      {std::ceil(box.right() - 1e-6), std::ceil(box.bottom() - 1e-6)})};
  }

  const Scene& scene_;
  const SceneGeometry& geometry_;
  const std::vector<DiagramNode>& nodes_;
  DisjointSets sets_;
  std::vector<bool> is_connected_;
};

// The diagram of the pieces that take part, and where each of its parts comes from.
struct PiecePlan {
  Diagram diagram;
  std::vector<const Piece*> pieces;
  std::vector<std::size_t> edges;
  std::vector<std::size_t> frames;
  std::vector<Box> bystanders;
};

PiecePlan plan_pieces(const SceneGeometry& geometry, const std::vector<Piece>& pieces) {
  const Diagram& whole = geometry.diagram();
  PiecePlan plan;
  std::vector<bool> is_used(whole.frames.size());
  for (const Piece& piece : pieces) {
    if (piece.takes_part && piece.node.frame) is_used[*piece.node.frame] = true;
  }
  std::vector<std::optional<std::size_t>> planned_frame(whole.frames.size());
  for (std::size_t frame = 0; frame < whole.frames.size(); ++frame) {
    const Element& element = geometry.frame_element(frame);
    if ((!is_used[frame] && !is_ours(&element)) || element.get(field::kLocked)) {
      plan.bystanders.push_back(whole.frames[frame].with_title());
      continue;
    }
    planned_frame[frame] = plan.frames.size();
    plan.frames.push_back(frame);
    plan.diagram.frames.push_back(whole.frames[frame]);
  }
  std::vector<std::optional<std::size_t>> planned_node(whole.nodes.size());
  for (const Piece& piece : pieces) {
    const bool is_planned_frame =
        !piece.node.solid && piece.node.frame && planned_frame[*piece.node.frame];
    if (!piece.takes_part && !is_planned_frame) {
      if (piece.node.solid) plan.bystanders.push_back(piece.node.figure.bounds());
      continue;
    }
    for (const std::size_t member : piece.members) planned_node[member] = plan.pieces.size();
    plan.pieces.push_back(&piece);
    DiagramNode& node = plan.diagram.nodes.emplace_back(piece.node);
    if (node.frame) node.frame = planned_frame[*node.frame];
  }
  for (std::size_t i = 0; i < whole.edges.size(); ++i) {
    const auto from = planned_node[whole.edges[i].from];
    const auto to = planned_node[whole.edges[i].to];
    if (!from || !to || (from == to && !plan.pieces[*from]->is_simple)) continue;
    plan.edges.push_back(i);
    plan.diagram.edges.push_back({*from, *to, whole.edges[i].label});
  }
  return plan;
}

Point top_left_node_corner(const Diagram& diagram) {
  std::optional<Box> bounds;
  for (const DiagramNode& node : diagram.nodes) {
    if (node.solid) include(bounds, node.figure.box);
  }
  return bounds.value_or(Box{}).corner();
}

// Lays the plan out where its nodes were, or as little below as clears the bystanders.
LayoutOutcome arrange_in_place(PiecePlan& plan, const LayoutOptions& options) {
  const Point old_corner = top_left_node_corner(plan.diagram);
  const bool has_pins = std::ranges::any_of(
      plan.diagram.nodes, [](const DiagramNode& node) { return node.pinned && node.solid; });
  if (has_pins) {
    for (const Box& box : plan.bystanders)
      plan.diagram.nodes.push_back({.figure = {box}, .pinned = true});
    return lay_out(plan.diagram, options);
  }
  const LayoutOutcome outcome = lay_out(plan.diagram, options);
  Point shift = rounded(old_corner - top_left_node_corner(plan.diagram));
  const Box bounds = bounds_of(plan.diagram);
  std::ranges::sort(plan.bystanders, {}, &Box::y);
  for (const Box& bystander : plan.bystanders) {
    if (!bounds.moved(shift).overlaps(bystander)) continue;
    shift.y = std::ceil(bystander.bottom() + kBystanderGap - bounds.y);
  }
  translate(plan.diagram, shift);
  return outcome;
}

Result<LayoutOutcome> lay_out_pieces(const Scene& scene, const GraphView& view,
                                     const SceneGeometry& geometry, const LayoutOptions& options) {
  const std::vector<Piece> pieces = PieceFinder(scene, geometry).pieces();
  PiecePlan plan = plan_pieces(geometry, pieces);
  VC_CHECK(check_graph_size(plan.pieces.size(), plan.edges.size(), plan.frames.size()));
  const LayoutOutcome outcome = arrange_in_place(plan, options);

  Diagram arranged = geometry.diagram();
  std::vector<Point> offsets(arranged.nodes.size());
  for (std::size_t i = 0; i < plan.pieces.size(); ++i) {
    const Point offset =
        plan.diagram.nodes[i].figure.box.corner() - plan.pieces[i]->node.figure.box.corner();
    for (const std::size_t member : plan.pieces[i]->members) {
      offsets[member] = offset;
      arranged.nodes[member].figure.box = arranged.nodes[member].figure.box.moved(offset);
    }
  }
  for (std::size_t i = 0; i < plan.frames.size(); ++i) {
    arranged.frames[plan.frames[i]] = plan.diagram.frames[i];
  }
  follow_frames(arranged);
  std::vector<bool> is_routed(arranged.edges.size());
  for (std::size_t i = 0; i < plan.edges.size(); ++i) {
    const DiagramEdge& route = plan.diagram.edges[i];
    if (!plan.pieces[route.from]->is_simple || !plan.pieces[route.to]->is_simple) continue;
    arranged.edges[plan.edges[i]].path = route.path;
    is_routed[plan.edges[i]] = true;
  }
  // The other arrows follow their ends, and are routed anew if the two went different ways.
  PendingChanges pending;
  for (std::size_t i = 0; i < arranged.edges.size(); ++i) {
    DiagramEdge& edge = arranged.edges[i];
    if (is_routed[i] || edge.path.points.empty()) continue;
    const auto has_kept_size = [&](std::size_t node) {
      return arranged.nodes[node].figure.box.size() ==
             geometry.diagram().nodes[node].figure.box.size();
    };
    if (offsets[edge.from] == offsets[edge.to] && has_kept_size(edge.from) &&
        has_kept_size(edge.to)) {
      for (Point& point : edge.path.points) point = point + offsets[edge.from];
      continue;
    }
    edge.path.points.front() = edge.path.points.front() + offsets[edge.from];
    edge.path.points.back() = edge.path.points.back() + offsets[edge.to];
    pending.rerouted.push_back(&geometry.edge_element(i));
  }
  VC_CHECK(geometry.apply(std::move(arranged)));
  if (!pending.rerouted.empty()) VC_CHECK(settle_changes(scene, view, pending, options));
  return outcome;
}

// A node's best place depends on the frames and arrows round it, which placing it changes.
Result<void> settle_until_still(const Scene& scene, const GraphView& view,
                                const PendingChanges& pending, const LayoutOptions& options) {
  Diagram last;
  for (int round = 0; round < kSettlingRounds; ++round) {
    VC_TRY(const SceneGeometry geometry, SceneGeometry::of(scene, view));
    if (geometry.diagram() == last) break;
    last = geometry.diagram();
    VC_CHECK(settle_changes(scene, view, pending, options));
  }
  return {};
}

}  // namespace

Result<Relayout> lay_out_again(const Scene& scene, const GraphView& view,
                               const LayoutOptions& options, const std::vector<Element*>& only) {
  VC_TRY(const SceneGeometry geometry, SceneGeometry::of(scene, view));
  const std::unordered_set<const Element*> is_named(only.begin(), only.end());
  std::vector<std::pair<Element*, Point>> chosen;
  PendingChanges pending;
  bool is_whole = true;
  for (std::size_t i = 0; i < geometry.diagram().nodes.size(); ++i) {
    if (!geometry.diagram().nodes[i].solid) continue;
    Element* node = geometry.node_element(i);
    if (only.empty() || is_named.contains(node) || is_named.contains(scene.frame_of(*node))) {
      chosen.emplace_back(node, node->box().corner());
      const Element* frame = scene.frame_of(*node);
      if (!node->get(field::kLocked) && (frame == nullptr || !frame->get(field::kLocked)))
        pending.unplaced.push_back(node);
    } else {
      is_whole = false;
    }
  }
  Relayout result;
  if (is_whole) {
    VC_TRY(result.outcome, lay_out_pieces(scene, view, geometry, options));
  } else {
    VC_CHECK(settle_until_still(scene, view, pending, options));
  }
  const LayoutOptions in_force = is_whole ? options : view.layout();
  for (const auto& [node, corner] : chosen) {
    record_placement(*node, in_force);
    if (node->box().corner() != corner) result.moved.push_back(view.name_of(*node));
  }
  return result;
}

Result<LayoutQuality> layout_quality(const Scene& scene, const GraphView& view) {
  VC_TRY(const SceneGeometry geometry, SceneGeometry::of(scene, view));
  Diagram diagram = geometry.diagram();
  // Writing and strokes may lie on anything.
  for (std::size_t i = 0; i < diagram.nodes.size(); ++i) {
    const Element* element = geometry.node_element(i);
    diagram.nodes[i].solid &=
        is_ours(element) || (element != nullptr && !element->is_text() && !element->has_points());
  }
  return LayoutQuality{count_crossings(diagram), find_layout_faults(diagram).overlaps.size()};
}

}  // namespace vc::drawing
