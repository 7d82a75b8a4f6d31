#include "drawing/layout/closed_frames.h"

#include <algorithm>

#include "drawing/layout/parts.h"

namespace vc::drawing {

std::vector<std::size_t> closed_frames(const Diagram& diagram) {
  std::vector<bool> is_closed(diagram.frames.size());
  for (const DiagramNode& node : diagram.nodes) {
    if (node.solid && node.frame) is_closed[*node.frame] = true;
  }
  for (const DiagramNode& node : diagram.nodes) {
    if (node.solid && node.frame && node.pinned) is_closed[*node.frame] = false;
  }
  for (const DiagramEdge& edge : diagram.edges) {
    const DiagramNode& from = diagram.nodes[edge.from];
    const DiagramNode& to = diagram.nodes[edge.to];
    if (from.frame == to.frame && from.solid == to.solid) continue;
    for (const DiagramNode* end : {&from, &to}) {
      if (end->solid && end->frame) is_closed[*end->frame] = false;
    }
  }
  std::vector<std::size_t> closed;
  for (std::size_t index = 0; index < diagram.nodes.size(); ++index) {
    const DiagramNode& node = diagram.nodes[index];
    if (!node.solid && node.frame && is_closed[*node.frame]) closed.push_back(index);
  }
  return closed;
}

LayoutOutcome lay_out_round_closed_frames(Diagram& diagram, const std::vector<std::size_t>& closed,
                                          const LayoutOptions& options, Point origin) {
  const NodeGroups members = frame_members(diagram);
  NodeGroups insides;
  insides.reserve(closed.size());
  for (const std::size_t node : closed) insides.push_back(members[*diagram.nodes[node].frame]);
  std::vector<DiagramPart> parts = split_into_parts(diagram, insides, Framing::keep);

  LayoutOutcome outcome = LayoutOutcome::as_asked;
  Diagram folded = diagram;
  std::vector<bool> is_inside(diagram.nodes.size());
  for (std::size_t i = 0; i < closed.size(); ++i) {
    outcome = std::max(outcome, lay_out(parts[i].diagram, options));
    folded.nodes[closed[i]] = {.figure = {parts[i].diagram.frames.front().box}};
    for (const std::size_t node : parts[i].nodes) is_inside[node] = true;
  }
  std::vector<std::size_t> others;
  for (std::size_t node = 0; node < is_inside.size(); ++node) {
    if (!is_inside[node]) others.push_back(node);
  }
  DiagramPart outside = part_with_empty_frames(folded, others);
  outcome = std::max(outcome, lay_out(outside.diagram, options, origin));
  outside.put_back(diagram);
  for (std::size_t i = 0; i < closed.size(); ++i) {
    const auto place = std::ranges::lower_bound(others, closed[i]) - others.begin();
    translate(parts[i].diagram,
              outside.diagram.nodes[static_cast<std::size_t>(place)].figure.box.corner() -
                  parts[i].diagram.frames.front().box.corner());
    parts[i].put_back(diagram);
  }
  follow_frames(diagram);
  return outcome;
}

}  // namespace vc::drawing
