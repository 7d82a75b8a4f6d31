#include "drawing/layout/arrange/arrange.h"

namespace vc {
namespace {

// Each frame's members, and then each other node by itself.
NodeGroups frames_and_strays(const Diagram& diagram) {
  NodeGroups groups = frame_members(diagram);
  for (std::size_t node = 0; node < diagram.nodes.size(); ++node) {
    if (!diagram.nodes[node].frame) groups.push_back({node});
  }
  return groups;
}

void centre_part_on(DiagramPart& part, Point centre) {
  const Point shift = centre - bounds_of(part.diagram).centre();
  translate(part.diagram, {std::round(shift.x), std::round(shift.y)});
}

// Reflects the inside of a frame so that the edges that leave it are shortest.
void face_the_neighbours(Diagram& diagram, const NodeGroups& incident, DiagramPart& part) {
  const Point centre = bounds_of(part.diagram).centre();
  const auto reflected = [&](Point signs) {
    DiagramPart turned = part;
    reflect(turned.diagram, signs);
    centre_part_on(turned, centre);
    return turned;
  };
  const auto ties_length = [&](Point signs) {
    reflected(signs).put_back(diagram);
    double total = 0;
    for (const std::size_t node : part.nodes) {
      for (const std::size_t index : incident[node]) {
        const DiagramEdge& edge = diagram.edges[index];
        total += distance(diagram.nodes[edge.from].figure.box.centre(),
                          diagram.nodes[edge.to].figure.box.centre());
      }
    }
    return std::round(total);
  };
  part = reflected(
      std::ranges::min({Point{1, 1}, Point{-1, 1}, Point{1, -1}, Point{-1, -1}}, {}, ties_length));
  part.put_back(diagram);
}

}  // namespace

void arrange_frame_by_frame(Diagram& diagram, const LayoutOptions& options) {
  const NodeGroups groups = frames_and_strays(diagram);
  std::vector<DiagramPart> parts = split_into_parts(diagram, groups, Framing::drop);
  Diagram outer;
  std::vector<std::size_t> outer_node(diagram.nodes.size());
  for (std::size_t index = 0; index < parts.size(); ++index) {
    DiagramPart& part = parts[index];
    arrange(part.diagram, options);
    if (index < diagram.frames.size()) {
      DiagramFrame frame = diagram.frames[index];
      frame.box = frame_box_around(bounds_of(part.diagram), frame);
      part.frames = {index};
      part.diagram.frames = {frame};
    }
    outer.nodes.push_back({{bounds_of(part.diagram)}});
    for (const std::size_t node : part.nodes) outer_node[node] = index;
  }
  for (const DiagramEdge& edge : diagram.edges) {
    if (outer_node[edge.from] == outer_node[edge.to]) continue;
    outer.edges.push_back({outer_node[edge.from], outer_node[edge.to], edge.label});
  }
  (options.type == LayoutType::mindmap ? arrange_mindmap : arrange_network)(outer, options);
  for (std::size_t index = 0; index < parts.size(); ++index) {
    centre_part_on(parts[index], outer.nodes[index].figure.box.centre());
    parts[index].put_back(diagram);
  }
  const NodeGroups incident = incident_edges(diagram);
  for (int round = 0; round < 2; ++round) {
    for (std::size_t frame = 0; frame < diagram.frames.size(); ++frame) {
      face_the_neighbours(diagram, incident, parts[frame]);
    }
  }
}

}  // namespace vc
