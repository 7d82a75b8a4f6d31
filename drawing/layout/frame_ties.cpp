#include "drawing/layout/frame_ties.h"

#include <algorithm>
#include <set>

namespace vc::drawing {
namespace {

// Each tie takes up a lane. A few, spread evenly, centre the other end as well as all would.
constexpr std::size_t kMostTies = 3;

// For each frame, the shapes in it that are not this end of any edge within it.
NodeGroups outermost_members(const Diagram& diagram, std::size_t DiagramEdge::* end) {
  NodeGroups groups = frame_contents(diagram);
  std::set<std::pair<std::size_t, std::size_t>> inner;  // frame, node
  for (const DiagramEdge& edge : diagram.edges) {
    if (edge.from == edge.to) continue;
    const DiagramNode& node = diagram.nodes[edge.*end];
    const std::vector<std::size_t> shapes =
        node.solid ? std::vector{edge.*end} : groups[*node.frame];
    auto frame =
        common_frame(diagram, diagram.nodes[edge.from].frame, diagram.nodes[edge.to].frame);
    for (; frame; frame = diagram.frames[*frame].parent) {
      for (const std::size_t shape : shapes) inner.emplace(*frame, shape);
    }
  }
  for (std::size_t frame = 0; frame < groups.size(); ++frame) {
    std::vector<std::size_t>& members = groups[frame];
    if (members.empty()) continue;
    const std::size_t in_a_cycle = end == &DiagramEdge::to ? members.front() : members.back();
    std::erase_if(members, [&](std::size_t member) { return inner.contains({frame, member}); });
    if (members.empty()) members.push_back(in_a_cycle);
  }
  return groups;
}

}  // namespace

std::vector<DiagramEdge> frame_ties(const Diagram& diagram) {
  if (std::ranges::all_of(diagram.nodes, &DiagramNode::solid)) return {};
  const NodeGroups firsts = outermost_members(diagram, &DiagramEdge::to);
  const NodeGroups lasts = outermost_members(diagram, &DiagramEdge::from);
  const auto ends_for = [&](std::size_t node, const NodeGroups& members) {
    return diagram.nodes[node].solid ? std::vector{node} : members[*diagram.nodes[node].frame];
  };
  const auto surrounds = [&](std::size_t outer, std::size_t inner) {
    return !diagram.nodes[outer].solid &&
           is_within(diagram, diagram.nodes[inner].frame, diagram.nodes[outer].frame);
  };
  std::vector<DiagramEdge> ties;
  std::set<std::pair<std::size_t, std::size_t>> tied;
  for (DiagramEdge edge : diagram.edges) {
    if ((diagram.nodes[edge.from].solid && diagram.nodes[edge.to].solid) ||
        surrounds(edge.from, edge.to) || surrounds(edge.to, edge.from)) {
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
