#include "drawing/layout/parts.h"

#include <numeric>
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
                                          const NodeGroups& frames) {
  struct Whereabouts {
    DiagramPart* part = nullptr;
    std::size_t index = 0;
  };
  std::vector<DiagramPart> parts(groups.size());
  std::vector<Whereabouts> of_node(diagram.nodes.size());
  std::vector<Whereabouts> of_frame(diagram.frames.size());
  for (std::size_t group = 0; group < groups.size(); ++group) {
    DiagramPart& part = parts[group];
    part.nodes = groups[group];
    part.frames = frames[group];
    part.diagram.font_size = diagram.font_size;
    for (const std::size_t frame : part.frames) {
      of_frame[frame] = {&part, part.diagram.frames.size()};
      part.diagram.frames.push_back(diagram.frames[frame]);
    }
    const auto localise = [&](std::optional<std::size_t>& frame) {
      const bool is_here = frame && of_frame[*frame].part == &part;
      frame = is_here ? std::optional(of_frame[*frame].index) : std::nullopt;
    };
    for (DiagramFrame& frame : part.diagram.frames) localise(frame.parent);
    for (const std::size_t node : part.nodes) {
      of_node[node] = {&part, part.diagram.nodes.size()};
      localise(part.diagram.nodes.emplace_back(diagram.nodes[node]).frame);
    }
  }
  for (std::size_t index = 0; index < diagram.edges.size(); ++index) {
    const Whereabouts from = of_node[diagram.edges[index].from];
    const Whereabouts to = of_node[diagram.edges[index].to];
    if (from.part == nullptr || from.part != to.part) continue;
    from.part->edges.push_back(index);
    DiagramEdge& edge = from.part->diagram.edges.emplace_back(diagram.edges[index]);
    edge.from = from.index;
    edge.to = to.index;
  }
  return parts;
}

std::vector<DiagramPart> split_into_parts(const Diagram& diagram, const NodeGroups& groups,
                                          Framing framing) {
  NodeGroups frames(groups.size());
  for (std::size_t group = 0; framing == Framing::keep && group < groups.size(); ++group) {
    frames[group] = frames_round(diagram, groups[group]);
  }
  return split_into_parts(diagram, groups, frames);
}

std::vector<std::size_t> frames_round(const Diagram& diagram, const std::vector<std::size_t>& nodes,
                                      std::optional<std::size_t> outer) {
  std::set<std::size_t> frames;
  for (const std::size_t node : nodes) {
    std::optional<std::size_t> frame = diagram.nodes[node].frame;
    while (frame && frame != outer && frames.insert(*frame).second) {
      frame = diagram.frames[*frame].parent;
    }
  }
  return {frames.begin(), frames.end()};
}

std::optional<std::size_t> outermost_frame(const Diagram& diagram, std::optional<std::size_t> frame,
                                           std::optional<std::size_t> outer) {
  std::optional<std::size_t> found;
  for (; frame && frame != outer; frame = diagram.frames[*frame].parent) found = frame;
  return found;
}

NodeGroups connected_groups(const Diagram& diagram, const std::vector<bool>& chosen,
                            Framing framing, std::optional<std::size_t> outer) {
  DisjointSets sets(diagram.nodes.size());
  for (const DiagramEdge& edge : diagram.edges) {
    if (chosen[edge.from] && chosen[edge.to]) sets.join(edge.from, edge.to);
  }
  std::vector<std::optional<std::size_t>> first_member(diagram.frames.size());
  for (std::size_t node = 0; framing == Framing::keep && node < chosen.size(); ++node) {
    const auto frame = outermost_frame(diagram, diagram.nodes[node].frame, outer);
    if (!chosen[node] || !frame) continue;
    first_member[*frame] = first_member[*frame].value_or(node);
    sets.join(*first_member[*frame], node);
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

NodeGroups frame_contents(const Diagram& diagram) {
  NodeGroups contents(diagram.frames.size());
  for (std::size_t index = 0; index < diagram.nodes.size(); ++index) {
    const DiagramNode& node = diagram.nodes[index];
    for (auto frame = node.frame; frame && node.solid; frame = diagram.frames[*frame].parent) {
      contents[*frame].push_back(index);
    }
  }
  return contents;
}

std::vector<std::size_t> indices_below(std::size_t count) {
  std::vector<std::size_t> indices(count);
  std::iota(indices.begin(), indices.end(), 0);
  return indices;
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

void pack_parts(std::vector<DiagramPart>& parts, double gap, double longest) {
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
    return std::max(page.width, 1.4 * page.height) + ((page.width + page.height) / 4) +
           (8 * std::max({0.0, page.width - longest, page.height - longest}));
  };
  double best_width = widest;
  for (int step = 1; step <= 12; ++step) {
    const double width = widest + (std::sqrt(area) * step / 6);
    if (pack(width, false) < pack(best_width, false)) best_width = width;
  }
  pack(best_width, true);
}

Box frame_box_around(const Box& content, DiagramFrame frame) {
  const Box padded = content.grown(kFramePadding);
  const double spare = std::max(0.0, frame.least_width() - padded.width) / 2;
  frame.set_interior(
      Box::spanning({std::floor(padded.x - spare), std::floor(padded.y)},
                    {std::ceil(padded.right() + spare), std::ceil(padded.bottom())}));
  return frame.box;
}

}  // namespace vc::drawing
