#include "drawing/layout/arrange/arrange.h"

#include <utility>

#include "drawing/geometry/quality.h"
#include "drawing/layout/known_places.h"

namespace vc::drawing {
namespace {

void transpose(Diagram& diagram) {
  const auto swap_axes = [](Box& box) { box = {box.y, box.x, box.height, box.width}; };
  for (DiagramNode& node : diagram.nodes) swap_axes(node.figure.box);
  for (DiagramFrame& frame : diagram.frames) swap_axes(frame.box);
  for (DiagramEdge& edge : diagram.edges) {
    for (Size* size : {&edge.label, &edge.start_label, &edge.end_label}) {
      std::swap(size->width, size->height);
    }
    for (Point& point : edge.path.points) std::swap(point.x, point.y);
  }
}

// What is packed as a unit: what is connected, each folded frame that is not, and last the nodes
// that stand alone. A grid minds no connection.
NodeGroups packing_groups(const Diagram& diagram, const std::vector<bool>& is_folded,
                          const DiagramKind& kind) {
  std::vector<bool> joined = is_folded;
  Diagram ties{diagram.nodes, {}, diagram.frames};
  if (!kind.ignores_edges) ties.edges = diagram.edges;
  for (const DiagramEdge& edge : ties.edges) joined[edge.from] = joined[edge.to] = true;
  std::vector<std::size_t> loners;
  for (std::size_t node = 0; node < joined.size(); ++node) {
    if (diagram.nodes[node].frame) joined[node] = true;
    if (!joined[node]) loners.push_back(node);
  }
  NodeGroups groups = connected_groups(ties, joined, Framing::keep);
  if (!loners.empty()) groups.push_back(std::move(loners));
  return groups;
}

LayoutOutcome arrange_one_part(Diagram& diagram, const LayoutJob& job) {
  const DiagramKind& kind = diagram_kind(job.type);
  // Flows read their lanes and wraps from the arrows that are there.
  for (DiagramEdge& edge : diagram.edges) {
    if (kind.growth != Growth::along_direction) edge.path = {};
  }
  if (diagram.edges.empty() && diagram.frames.empty() && !kind.ignores_edges) {
    arrange_grid(diagram, job.in(LayoutType::grid, LayoutDirection::down));
    return LayoutOutcome::as_asked;
  }
  const LayoutOutcome outcome = kind.arrange(diagram, job);
  if (!job.progress.cancelled()) mend_routes(diagram, routing_for(job));
  return outcome;
}

// Each part goes back to where it was, or as little to the right or down as clears those before it.
// New parts follow.
void repack_parts(std::vector<DiagramPart>& parts,
                  const std::vector<std::optional<Point>>& ways_back, double gap) {
  std::vector<Box> wanted;
  wanted.reserve(parts.size());
  for (std::size_t i = 0; i < parts.size(); ++i) {
    wanted.push_back(bounds_of(parts[i].diagram).moved(ways_back[i].value_or(Point{})));
  }
  std::vector<std::size_t> order = indices_below(parts.size());
  std::ranges::stable_sort(order, {}, [&](std::size_t i) {
    return ways_back[i] ? wanted[i].x + wanted[i].y : std::numeric_limits<double>::max();
  });
  std::vector<std::pair<Box, Box>> placed;  // where each wanted to be, and where it is
  std::optional<Box> all;
  for (const std::size_t i : order) {
    if (!ways_back[i]) {
      const bool goes_below = all->width > all->height;
      wanted[i].x = goes_below ? all->x : all->right() + gap;
      wanted[i].y = goes_below ? all->bottom() + gap : all->y;
    }
    Box box = wanted[i];
    const auto is_in_the_way = [&](const auto& other) {
      return other.second.grown(gap / 2).overlaps(box);
    };
    for (auto other = placed.begin();
         (other = std::ranges::find_if(placed, is_in_the_way)) != placed.end();) {
      if (wanted[i].x - other->first.right() > wanted[i].y - other->first.bottom()) {
        box.x = other->second.right() + gap;
      } else {
        box.y = other->second.bottom() + gap;
      }
    }
    translate(parts[i].diagram, rounded(box.corner() - bounds_of(parts[i].diagram).corner()));
    placed.emplace_back(wanted[i], box);
    include(all, box);
  }
}

}  // namespace

LayoutOutcome arrange(Diagram& diagram, const std::vector<bool>& is_folded, const LayoutJob& job) {
  LayoutOutcome outcome = LayoutOutcome::as_asked;
  std::vector<DiagramPart> parts = split_into_parts(
      diagram, packing_groups(diagram, is_folded, diagram_kind(job.type)), Framing::keep);
  std::vector<std::optional<Point>> ways_back;
  for (DiagramPart& part : parts) {
    const Diagram before{part.diagram.nodes};
    for (DiagramFrame& frame : part.diagram.frames) frame.box = {};
    outcome = std::max(outcome, arrange_one_part(part.diagram, job));
    if (job.progress.cancelled()) return outcome;
    ways_back.push_back(way_back(before, part.diagram));
  }
  if (parts.size() > 1 && has_familiar_nodes(diagram)) {
    repack_parts(parts, ways_back, gaps_for(job.spacing).part);
  } else {
    pack_parts(parts, gaps_for(job.spacing).part, job.page);
  }
  for (DiagramEdge& edge : diagram.edges) edge.path = {};
  for (const DiagramPart& part : parts) part.put_back(diagram);
  return outcome;
}

bool wrap_frames(Diagram& diagram) {
  if (diagram.frames.empty()) return true;
  std::vector<std::optional<Box>> contents(diagram.frames.size());
  for (const DiagramNode& node : diagram.nodes) {
    if (node.frame) include(contents[*node.frame], node.figure.box);
  }
  for (const std::size_t index : frames_inside_out(diagram)) {
    DiagramFrame& frame = diagram.frames[index];
    frame.box = frame_box_around(contents[index].value_or(Box{}), frame);
    if (frame.parent) include(contents[*frame.parent], frame.with_title());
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
  if (direction == LayoutDirection::up || direction == LayoutDirection::left)
    reflect(diagram, {1, -1});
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
