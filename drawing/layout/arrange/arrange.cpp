#include "drawing/layout/arrange/arrange.h"

#include <utility>

#include "drawing/geometry/quality.h"

namespace vc::drawing {
namespace {

void transpose(Diagram& diagram) {
  const auto swap_axes = [](Box& box) { box = {box.y, box.x, box.height, box.width}; };
  for (DiagramNode& node : diagram.nodes) swap_axes(node.figure.box);
  for (DiagramFrame& frame : diagram.frames) swap_axes(frame.box);
  for (DiagramEdge& edge : diagram.edges) {
    std::swap(edge.label.width, edge.label.height);
    for (Point& point : edge.path.points) std::swap(point.x, point.y);
  }
}

// What is packed as a unit. A grid goes by frames; the others go by what is connected, and leave
// the nodes that stand alone for a last group, which may be empty.
NodeGroups packing_groups(const Diagram& diagram, const DiagramKind& kind) {
  std::vector<bool> alone(diagram.nodes.size(), true);
  if (!kind.ignores_edges) {
    for (const DiagramEdge& edge : diagram.edges) alone[edge.from] = alone[edge.to] = false;
  }
  std::vector<std::size_t> loners;
  std::vector<bool> joined(alone.size(), true);
  for (std::size_t node = 0; node < alone.size(); ++node) {
    if (!alone[node] || diagram.nodes[node].frame) continue;
    loners.push_back(node);
    joined[node] = false;
  }
  NodeGroups groups = kind.ignores_edges ? frame_members(diagram)
                                         : connected_groups(diagram, joined, Framing::keep);
  std::erase_if(groups, [](const auto& group) { return group.empty(); });
  if (!loners.empty()) groups.push_back(std::move(loners));
  return groups;
}

LayoutOutcome arrange_one_part(Diagram& diagram, const LayoutOptions& options) {
  LayoutOutcome outcome = LayoutOutcome::as_asked;
  const DiagramKind& kind = diagram_kind(options.type);
  if (diagram.edges.empty() && !kind.ignores_edges) {
    arrange_grid(diagram, {.spacing = options.spacing});
  } else {
    outcome = kind.arrange(diagram, options);
  }
  if (kind.ignores_edges || diagram.edges.empty()) wrap_frames(diagram);
  mend_routes(diagram, routing_for(options));
  // A frame clips what belongs to it, so it should hold its members' loops too.
  if (!kind.ignores_edges || diagram.frames.empty()) return outcome;
  const DiagramFrame frame = std::exchange(diagram.frames.front(), {});
  diagram.frames.front() = {frame.box.united(bounds_of(diagram).grown(8)), frame.title};
  return outcome;
}

DiagramPart empty_frame_part(const Diagram& diagram, std::size_t index) {
  DiagramFrame frame = diagram.frames[index];
  const Size size = frame.box.size().empty()
                        ? Size{std::max(240.0, std::ceil(frame.least_width())), 140}
                        : frame.box.size();
  frame.box = {0, 0, size.width, size.height};
  return {{{}, {}, {frame}}, {}, {}, {index}};
}

}  // namespace

LayoutOutcome arrange(Diagram& diagram, const LayoutOptions& options) {
  LayoutOutcome outcome = LayoutOutcome::as_asked;
  std::vector<DiagramPart> parts =
      split_into_parts(diagram, packing_groups(diagram, diagram_kind(options.type)), Framing::keep);
  for (DiagramPart& part : parts) {
    for (DiagramFrame& frame : part.diagram.frames) frame.box = {};
    outcome = std::max(outcome, arrange_one_part(part.diagram, options));
  }
  const NodeGroups members = frame_members(diagram);
  for (std::size_t frame = 0; frame < members.size(); ++frame) {
    if (members[frame].empty()) parts.push_back(empty_frame_part(diagram, frame));
  }
  pack_parts(parts, gaps_for(options.spacing).part);
  for (const DiagramPart& part : parts) part.put_back(diagram);
  return outcome;
}

bool wrap_frames(Diagram& diagram) {
  if (diagram.frames.empty()) return true;
  const NodeGroups members = frame_members(diagram);
  for (std::size_t frame = 0; frame < members.size(); ++frame) {
    std::optional<Box> content;
    for (const std::size_t node : members[frame]) include(content, diagram.nodes[node].figure.box);
    diagram.frames[frame].box = frame_box_around(content.value_or(Box{}), diagram.frames[frame]);
  }
  // With a margin, so that frames that merely touch count as well.
  Diagram spacious{diagram.nodes, {}, diagram.frames};
  for (DiagramFrame& frame : spacious.frames) frame.box = frame.box.grown(6);
  return find_layout_faults(spacious).none();
}

void reflect(Diagram& diagram, Point signs) {
  const auto reflect_box = [&](Box& box) {
    if (signs.x < 0) box.x = -box.right();
    if (signs.y < 0) box.y = -box.bottom();
  };
  for (DiagramNode& node : diagram.nodes) reflect_box(node.figure.box);
  for (DiagramFrame& frame : diagram.frames) reflect_box(frame.box);
  for (DiagramEdge& edge : diagram.edges) {
    for (Point& point : edge.path.points) point = {point.x * signs.x, point.y * signs.y};
  }
}

void turn_to_flow_down(Diagram& diagram, LayoutDirection direction) {
  if (is_sideways(direction)) transpose(diagram);
}

void turn_back(Diagram& diagram, LayoutDirection direction) {
  if (direction == LayoutDirection::up || direction == LayoutDirection::left)
    reflect(diagram, {1, -1});
  if (is_sideways(direction)) transpose(diagram);
}

std::vector<double> loop_rooms_of(const Diagram& diagram) {
  std::vector<double> rooms(diagram.nodes.size());
  for (const DiagramEdge& edge : diagram.edges) {
    if (edge.from == edge.to) rooms[edge.from] += loop_room(edge.label.width);
  }
  return rooms;
}

}  // namespace vc::drawing
