#include "drawing/layout/frame_ties.h"

#include <algorithm>
#include <set>

namespace vc::drawing {
namespace {

// Each tie takes up a lane. A few, spread evenly, centre the other end as well as all would.
constexpr std::size_t kMostTies = 3;

// For each frame, the members that are not this end of any edge within it.
NodeGroups outermost_members(const Diagram& diagram, std::size_t DiagramEdge::* end) {
  std::vector<bool> is_inner(diagram.nodes.size());
  for (const DiagramEdge& edge : diagram.edges) {
    if (edge.from != edge.to && diagram.nodes[edge.from].frame == diagram.nodes[edge.to].frame) {
      is_inner[edge.*end] = true;
    }
  }
  NodeGroups groups = frame_members(diagram);
  for (std::vector<std::size_t>& members : groups) {
    if (members.empty()) continue;
    const std::size_t in_a_cycle = end == &DiagramEdge::to ? members.front() : members.back();
    std::erase_if(members, [&](std::size_t member) { return is_inner[member]; });
    if (members.empty()) members.push_back(in_a_cycle);
  }
  return groups;
}

std::vector<std::optional<std::size_t>> inverse_of(const std::vector<std::size_t>& indices,
                                                   std::size_t size) {
  std::vector<std::optional<std::size_t>> inverse(size);
  for (std::size_t local = 0; local < indices.size(); ++local) inverse[indices[local]] = local;
  return inverse;
}

}  // namespace

std::vector<DiagramEdge> frame_ties(const Diagram& whole, const DiagramPart& part) {
  const auto local_node = inverse_of(part.nodes, whole.nodes.size());
  const auto local_frame = inverse_of(part.frames, whole.frames.size());
  const NodeGroups firsts = outermost_members(part.diagram, &DiagramEdge::to);
  const NodeGroups lasts = outermost_members(part.diagram, &DiagramEdge::from);
  const auto ends_for = [&](std::size_t node, const NodeGroups& members) {
    const std::optional<std::size_t> frame = whole.nodes[node].frame;
    if (local_node[node]) return std::vector{*local_node[node]};
    return frame && local_frame[*frame] ? members[*local_frame[*frame]]
                                        : std::vector<std::size_t>();
  };
  std::vector<DiagramEdge> ties;
  std::set<std::pair<std::size_t, std::size_t>> tied;
  for (DiagramEdge edge : whole.edges) {
    if ((local_node[edge.from] && local_node[edge.to]) ||
        whole.nodes[edge.from].frame == whole.nodes[edge.to].frame) {
      continue;
    }
    // A way back runs beside the way there, not round from the far end of the frame.
    if (tied.contains({edge.to, edge.from})) std::swap(edge.from, edge.to);
    tied.emplace(edge.from, edge.to);
    const std::vector<std::size_t> from = ends_for(edge.from, lasts);
    const std::vector<std::size_t> to = ends_for(edge.to, firsts);
    if (from.empty() || to.empty()) continue;
    const std::size_t count = std::min(kMostTies, std::max(from.size(), to.size()));
    for (std::size_t tie = 0; tie < count; ++tie) {
      const auto spread = [&](const std::vector<std::size_t>& ends) {
        return ends[tie * (ends.size() - 1) / std::max<std::size_t>(1, count - 1)];
      };
      ties.push_back({spread(from), spread(to), tie == count / 2 ? edge.label : Size{}});
    }
  }
  return ties;
}

}  // namespace vc::drawing
