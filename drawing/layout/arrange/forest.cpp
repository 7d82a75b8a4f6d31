#include "drawing/layout/arrange/forest.h"

namespace vc::drawing {
namespace {

class ForestSpanner {
 public:
  explicit ForestSpanner(const Diagram& diagram)
      : diagram_(diagram), incident_(incident_edges(diagram)), seen_(diagram.nodes.size()) {
    forest_.children.resize(seen_.size());
    forest_.parent_edge.resize(seen_.size());
  }

  Forest span(Rooting rooting) && {
    for (const std::vector<std::size_t>& group :
         connected_groups(diagram_, std::vector<bool>(seen_.size(), true), Framing::drop)) {
      std::vector<std::size_t> roots = without_edge(group, &DiagramEdge::to);
      const std::vector<std::size_t> sinks = without_edge(group, &DiagramEdge::from);
      const bool converges = roots.size() > 1 && sinks.size() == 1;
      if (converges) roots = sinks;
      if (rooting == Rooting::one_per_part) {
        grow({roots.empty() ? group.front()
                            : *std::ranges::max_element(
                                  roots, {}, [&](auto root) { return incident_[root].size(); })},
             true);
        continue;
      }
      grow(roots, converges);
      for (const std::size_t node : group) {
        if (!seen_[node]) grow({node}, false);
      }
    }
    return std::move(forest_);
  }

 private:
  // The nodes of the group that are not this end of any edge.
  [[nodiscard]] std::vector<std::size_t> without_edge(std::vector<std::size_t> group,
                                                      std::size_t DiagramEdge::* end) const {
    std::erase_if(group, [&](std::size_t node) {
      return std::ranges::any_of(
          incident_[node], [&](std::size_t edge) { return diagram_.edges[edge].*end == node; });
    });
    return group;
  }

  // Breadth first, so that the trees are shallow.
  void grow(const std::vector<std::size_t>& roots, bool either_way) {
    std::size_t next = forest_.top_down.size();
    for (const std::size_t root : roots) {
      seen_[root] = true;
      forest_.roots.push_back(root);
      forest_.top_down.push_back(root);
    }
    while (next < forest_.top_down.size()) {
      const std::size_t node = forest_.top_down[next++];
      for (const std::size_t edge : incident_[node]) {
        const std::size_t child = other_end(diagram_.edges[edge], node);
        if (seen_[child] || (!either_way && diagram_.edges[edge].from != node)) continue;
        seen_[child] = true;
        forest_.children[node].push_back(child);
        forest_.parent_edge[child] = edge;
        forest_.top_down.push_back(child);
      }
    }
  }

  const Diagram& diagram_;
  NodeGroups incident_;
  std::vector<bool> seen_;
  Forest forest_;
};

}  // namespace

Forest span_forest(const Diagram& diagram, Rooting rooting) {
  return ForestSpanner(diagram).span(rooting);
}

}  // namespace vc::drawing
