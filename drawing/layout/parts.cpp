#include "drawing/layout/parts.h"

#include <set>

#include "base/disjoint_sets.h"

namespace vc::drawing {

void DiagramPart::put_back(Diagram& whole) const {
  for (std::size_t i = 0; i < nodes.size(); ++i) {
    Box& box = whole.nodes[nodes[i]].figure.box;
    const Box& placed = diagram.nodes[i].figure.box;
    box = box.size() == placed.size() ? placed : Box::around(placed.centre(), box.size());
  }
  for (std::size_t i = 0; i < edges.size(); ++i) whole.edges[edges[i]].path = diagram.edges[i].path;
  for (std::size_t i = 0; i < frames.size(); ++i)
    whole.frames[frames[i]].box = diagram.frames[i].box;
}

std::vector<DiagramPart> split_into_parts(const Diagram& diagram, const NodeGroups& groups,
                                          Framing framing) {
  std::vector<DiagramPart> parts(groups.size());
  std::vector<DiagramPart*> part_of(diagram.nodes.size());
  std::vector<std::size_t> local_node(diagram.nodes.size());
  std::vector<std::optional<std::size_t>> local_frame(diagram.frames.size());
  for (std::size_t group = 0; group < groups.size(); ++group) {
    DiagramPart& part = parts[group];
    part.nodes = groups[group];
    for (const std::size_t node : part.nodes) {
      part_of[node] = &part;
      local_node[node] = part.diagram.nodes.size();
      std::optional<std::size_t>& frame =
          part.diagram.nodes.emplace_back(diagram.nodes[node]).frame;
      if (framing == Framing::drop) frame.reset();
      if (!frame) continue;
      if (!local_frame[*frame]) {
        local_frame[*frame] = part.frames.size();
        part.frames.push_back(*frame);
        part.diagram.frames.emplace_back(diagram.frames[*frame]).parent.reset();
      }
      frame = local_frame[*frame];
    }
  }
  for (std::size_t index = 0; index < diagram.edges.size(); ++index) {
    const DiagramEdge& edge = diagram.edges[index];
    DiagramPart* part = part_of[edge.from];
    if (part == nullptr || part != part_of[edge.to]) continue;
    part->edges.push_back(index);
    part->diagram.edges.push_back(
        {local_node[edge.from], local_node[edge.to], edge.label, edge.path});
  }
  return parts;
}

DiagramPart part_with_empty_frames(const Diagram& diagram, const std::vector<std::size_t>& nodes) {
  DiagramPart part = std::move(split_into_parts(diagram, {nodes}, Framing::keep).front());
  const NodeGroups members = frame_members(diagram);
  const std::set<std::size_t> taken(part.frames.begin(), part.frames.end());
  for (std::size_t frame = 0; frame < members.size(); ++frame) {
    if (!members[frame].empty() || taken.contains(frame)) continue;
    part.frames.push_back(frame);
    part.diagram.frames.emplace_back(diagram.frames[frame]).parent.reset();
  }
  return part;
}

NodeGroups connected_groups(const Diagram& diagram, const std::vector<bool>& chosen,
                            Framing framing) {
  DisjointSets sets(diagram.nodes.size());
  for (const DiagramEdge& edge : diagram.edges) {
    if (chosen[edge.from] && chosen[edge.to]) sets.join(edge.from, edge.to);
  }
  if (framing == Framing::keep) {
    for (std::vector<std::size_t>& members : frame_members(diagram)) {
      std::erase_if(members, [&](std::size_t node) { return !chosen[node]; });
      for (const std::size_t member : members) sets.join(members.front(), member);
    }
  }
  NodeGroups groups = sets.members();
  std::erase_if(groups, [&](const auto& group) { return !chosen[group.front()]; });
  return groups;
}

NodeGroups frame_members(const Diagram& diagram) {
  NodeGroups members(diagram.frames.size());
  for (std::size_t index = 0; index < diagram.nodes.size(); ++index) {
    const DiagramNode& node = diagram.nodes[index];
    if (node.frame && node.solid) members[*node.frame].push_back(index);
  }
  return members;
}

NodeGroups incident_edges(const Diagram& diagram) {
  NodeGroups incident(diagram.nodes.size());
  for (std::size_t index = 0; index < diagram.edges.size(); ++index) {
    const DiagramEdge& edge = diagram.edges[index];
    if (edge.from == edge.to) continue;
    incident[edge.from].push_back(index);
    incident[edge.to].push_back(index);
  }
  return incident;
}

void pack_parts(std::vector<DiagramPart>& parts, double gap) {
  std::vector<Box> bounds;
  double widest = 0;
  double area = 0;
  for (const DiagramPart& part : parts) {
    const Box& box = bounds.emplace_back(bounds_of(part.diagram));
    widest = std::max(widest, box.width);
    area += (box.width + gap) * (box.height + gap);
  }
  // Each part goes under the one before if that stays within the row, and else to its right.
  const auto pack = [&](double page_width, bool apply) {
    Box page;
    Point cursor;
    double row_top = 0;
    double row_right = -gap;
    for (std::size_t i = 0; i < parts.size(); ++i) {
      const Size size = bounds[i].size();
      if (cursor.y + size.height > page.bottom() || cursor.x + size.width > page_width) {
        cursor = {row_right + gap, row_top};
      }
      if (cursor.x > 0 && cursor.x + size.width > page_width) {
        row_top = page.bottom() + gap;
        row_right = 0;
        cursor = {0, row_top};
      }
      const Point shift = cursor - bounds[i].corner();
      if (apply) translate(parts[i].diagram, rounded(shift));
      page = page.united({cursor.x, cursor.y, size.width, size.height});
      row_right = std::max(row_right, cursor.x + size.width);
      cursor.y += size.height + gap;
    }
    return std::max(page.width, 1.4 * page.height) + ((page.width + page.height) / 4);
  };
  double best_width = widest;
  for (int step = 1; step <= 12; ++step) {
    const double width = widest + (std::sqrt(area) * step / 6);
    if (pack(width, false) < pack(best_width, false)) best_width = width;
  }
  pack(best_width, true);
}

Box frame_box_around(const Box& content, const DiagramFrame& frame) {
  const Box padded = content.grown(kFramePadding);
  const double spare = std::max(0.0, frame.least_width() - padded.width) / 2;
  return Box::spanning({std::floor(padded.x - spare), std::floor(padded.y)},
                       {std::ceil(padded.right() + spare), std::ceil(padded.bottom())});
}

}  // namespace vc::drawing
