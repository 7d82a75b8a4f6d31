#include "drawing/edit/relayout.h"

#include <algorithm>
#include <cmath>
#include <unordered_map>
#include <unordered_set>

#include "base/disjoint_sets.h"
#include "drawing/edit/editor.h"
#include "drawing/edit/positions.h"
#include "drawing/geometry/quality.h"
#include "drawing/layout/known_places.h"

namespace vc::drawing {
namespace {

// Between a layout and what stays where it is.
constexpr double kBystanderGap = 40;
constexpr int kSettlingRounds = 8;

// Nodes that move together.
struct Piece {
  std::vector<std::size_t> members;
  DiagramNode node;         // what the layout sees
  bool is_simple = false;   // one shape, to which the layout can route arrows itself
  bool takes_part = false;  // or else it stays, as a bystander
};

class PieceFinder {
 public:
  PieceFinder(const SceneGeometry& geometry, const Composition& composition,
              const RelayoutStart& start)
      : composition_(composition),
        start_(start),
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
      if (!hangs_on_a_line(members.front()))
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
        if (!nodes_[node].solid || is_ours(*element) != ours || element->outer_group().empty() ||
            hangs_on_a_line(node))
          continue;
        if (!ours) own_members.try_emplace(element->outer_group(), node);
        const auto first = own_members.find(element->outer_group());
        if (first != own_members.end()) sets_.join(first->second, node);
      }
    }
  }

  // Lines that lead somewhere, and what is on them, follow afterwards.
  bool hangs_on_a_line(std::size_t node) const {
    if (!nodes_[node].solid) return false;
    const Element& element = *geometry_.node_element(node);
    const Element* owner = composition_.owner_of(element);
    return composition_.is_follower(element) && (owner == nullptr || owner->is_linear());
  }

  // A shape carries its caption and what is drawn in it, the loose ends of arrows included.
  void join_contents() {
    std::unordered_map<const Element*, std::size_t> indices;
    for (std::size_t node = 0; node < nodes_.size(); ++node) {
      if (nodes_[node].solid && !hangs_on_a_line(node))
        indices[geometry_.node_element(node)] = node;
    }
    const auto join = [&](std::size_t node, const Element* carrier) {
      if (const auto found = indices.find(carrier); found != indices.end())
        sets_.join(found->second, node);
    };
    for (std::size_t node = 0; node < nodes_.size(); ++node) {
      if (!indices.contains(geometry_.node_element(node))) continue;
      join(node, composition_.holder_of(*geometry_.node_element(node)));
      join(node, composition_.owner_of(*geometry_.node_element(node)));
    }
    const std::vector<DiagramEdge>& edges = geometry_.diagram().edges;
    for (std::size_t edge = 0; edge < edges.size(); ++edge) {
      const Element& arrow = geometry_.edge_element(edge);
      for (const auto& [node, end] : {std::pair(edges[edge].from, ArrowEnd::start),
                                      std::pair(edges[edge].to, ArrowEnd::end)}) {
        if (geometry_.node_element(node) != nullptr) continue;
        const Element* met = composition_.met_by(arrow, end);
        join(node, met != nullptr ? met : composition_.holder_of(arrow));
      }
    }
  }

  void describe(Piece& piece) const {
    const auto solid = std::ranges::find_if(
        piece.members, [&](std::size_t member) { return nodes_[member].solid; });
    piece.node = nodes_[solid != piece.members.end() ? *solid : piece.members.front()];
    std::optional<Box> bounds;
    for (const std::size_t member : piece.members) {
      const Element* element = geometry_.node_element(member);
      if (!nodes_[member].solid) {
        piece.is_simple = piece.members.size() == 1;
        continue;
      }
      include(bounds, nodes_[member].figure.bounds());
      piece.node.pinned |= element->get(field::kLocked) || start_.pinned.contains(element);
      piece.node.familiar |= !start_.fresh.contains(element);
      piece.takes_part |=
          is_ours(*element) || is_connected_[member] || nodes_[member].frame ||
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

  const Composition& composition_;
  const RelayoutStart& start_;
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
  plan.diagram.font_size = whole.font_size;
  std::vector<bool> is_used(whole.frames.size());
  for (const Piece& piece : pieces) {
    if (!piece.takes_part) continue;
    for (auto frame = piece.node.frame; frame && !is_used[*frame];
         frame = whole.frames[*frame].parent)
      is_used[*frame] = true;
  }
  std::vector<std::optional<std::size_t>> planned_frame(whole.frames.size());
  for (std::size_t frame = 0; frame < whole.frames.size(); ++frame) {
    const Element& element = geometry.frame_element(frame);
    if ((!is_used[frame] && !is_ours(element)) || element.get(field::kLocked)) {
      plan.bystanders.push_back(whole.frames[frame].with_title());
      continue;
    }
    planned_frame[frame] = plan.frames.size();
    plan.frames.push_back(frame);
    plan.diagram.frames.push_back(whole.frames[frame]);
  }
  for (DiagramFrame& frame : plan.diagram.frames) {
    if (frame.parent) frame.parent = planned_frame[*frame.parent];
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
    DiagramEdge& edge = plan.diagram.edges.emplace_back(whole.edges[i]);
    edge.from = *from;
    edge.to = *to;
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
LayoutOutcome arrange_in_place(PiecePlan& plan, const LayoutOptions& options,
                               const Progress& progress) {
  const Diagram before = plan.diagram;
  const bool has_pins = std::ranges::any_of(
      plan.diagram.nodes, [](const DiagramNode& node) { return node.pinned && node.solid; });
  if (has_pins) {
    for (const Box& box : plan.bystanders)
      plan.diagram.nodes.push_back({.figure = {box}, .pinned = true});
    return lay_out(plan.diagram, options, {}, progress);
  }
  const LayoutOutcome outcome = lay_out(plan.diagram, options, {}, progress);
  Point shift =
      rounded(way_back(before, plan.diagram)
                  .value_or(top_left_node_corner(before) - top_left_node_corner(plan.diagram)));
  const Box bounds = bounds_of(plan.diagram);
  std::ranges::sort(plan.bystanders, {}, &Box::y);
  for (const Box& bystander : plan.bystanders) {
    if (!bounds.moved(shift).overlaps(bystander)) continue;
    shift.y = std::ceil(bystander.bottom() + kBystanderGap - bounds.y);
  }
  translate(plan.diagram, shift);
  return outcome;
}

// A loose arrow from one piece to another is an edge to a reader, and so to the layout.
void bind_touching_arrows(const Scene& scene, const Composition& composition) {
  const auto outermost = [&](const Element* item) {
    while (const Element* holder = composition.holder_of(*item)) item = holder;
    return item;
  };
  for (Element* arrow : composition.items()) {
    Element* from = composition.met_by(*arrow, ArrowEnd::start);
    Element* to = composition.met_by(*arrow, ArrowEnd::end);
    if (!arrow->is_arrow() || from == nullptr || to == nullptr || outermost(from) == outermost(to))
      continue;
    if (scene.target_of(*arrow, ArrowEnd::start) == nullptr)
      bind_end(*arrow, ArrowEnd::start, *from);
    if (scene.target_of(*arrow, ArrowEnd::end) == nullptr) bind_end(*arrow, ArrowEnd::end, *to);
  }
}

Result<LayoutOutcome> lay_out_pieces(const Scene& scene, const GraphView& view,
                                     const Composition& composition, const LayoutOptions& options,
                                     const RelayoutStart& start, const Progress& progress) {
  VC_TRY(const SceneGeometry geometry, SceneGeometry::of(scene, view));
  const std::vector<Piece> pieces = PieceFinder(geometry, composition, start).pieces();
  PiecePlan plan = plan_pieces(geometry, pieces);
  VC_CHECK(check_graph_size(plan.pieces.size(), plan.edges.size(), plan.frames.size()));
  if (start.layout.type != options.type || start.layout.direction != options.direction ||
      (start.layout.spacing != options.spacing &&
       diagram_kind(options.type).growth == Growth::anywhere)) {
    for (DiagramNode& node : plan.diagram.nodes) node.familiar = false;
  }
  const LayoutOutcome outcome = arrange_in_place(plan, options, progress);
  VC_CHECK(progress.check());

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
    arranged.frames[plan.frames[i]].box = plan.diagram.frames[i].box;
  }
  follow_frames(arranged);
  const LayoutFaults faults = start.pinned.empty() ? LayoutFaults{} : find_layout_faults(arranged);
  const auto is_buried = [&](std::size_t edge) {
    return std::ranges::binary_search(faults.arrows_through_shapes, edge, {},
                                      &IndexPairs::value_type::first) ||
           std::ranges::binary_search(faults.labels_on_shapes, edge, {},
                                      &IndexPairs::value_type::first);
  };
  std::vector<bool> is_routed(arranged.edges.size());
  for (std::size_t i = 0; i < plan.edges.size(); ++i) {
    const DiagramEdge& route = plan.diagram.edges[i];
    if (!plan.pieces[route.from]->is_simple || !plan.pieces[route.to]->is_simple) continue;
    // What a person has pinned at both ends may have been bent by them too.
    if (plan.pieces[route.from]->node.pinned && plan.pieces[route.to]->node.pinned &&
        !start.pinned.empty() && plan.pieces[route.from]->node.solid &&
        plan.pieces[route.to]->node.solid && !is_buried(plan.edges[i]))
      continue;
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

Result<LayoutOutcome> lay_out_from(const Scene& scene, const GraphView& view,
                                   const LayoutOptions& options, const RelayoutStart& start,
                                   const Progress& progress) {
  LayoutOutcome outcome = LayoutOutcome::as_asked;
  RelayoutStart now = start;
  // A hand-made drawing may read otherwise once it has been arranged.
  for (int round = 0; round < kSettlingRounds; ++round) {
    Follower follower(scene, view);
    const Composition& before = follower.before();
    if (start.pinned.empty()) bind_touching_arrows(scene, before);
    VC_TRY(outcome, lay_out_pieces(scene, view, before, options, now, progress));
    follower.follow_layout();
    follower.follow_lines();
    const auto has_moved = [&](const Element* item) {
      return !is_ours(*item) && before.box_of(*item) != item->box();
    };
    if (std::ranges::none_of(before.items(), has_moved)) break;
    now.layout = options;
  }
  for (Element* item : view.items()) {
    if (view.kind_of(*item) == ItemKind::node && !start.pinned.contains(item))
      record_placement(*item, options);
  }
  return outcome;
}

Result<Relayout> lay_out_again(const Scene& scene, const GraphView& view,
                               const LayoutOptions& options, const std::vector<Element*>& only,
                               const Progress& progress) {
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
    VC_TRY(result.outcome, lay_out_from(scene, view, options, {view.layout(options)}, progress));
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
        element != nullptr &&
        (is_ours(*element) || (!element->is_text() && !element->has_points()));
  }
  return LayoutQuality{count_crossings(diagram), find_layout_faults(diagram).overlaps.size()};
}

}  // namespace vc::drawing
