#include "drawing/layout/layered/known_order.h"

#include <deque>

#include "drawing/layout/known_places.h"
#include "drawing/layout/layered/sifting.h"
#include "drawing/layout/layered/sweeps.h"
#include "drawing/layout/parts.h"

namespace vc::drawing {
namespace {

// The x of each node. A new one starts out to the right of the nearest that is known.
std::vector<double> known_abscissas(const Diagram& diagram) {
  constexpr double kNudge = 10;
  const NodeGroups incident = incident_edges(diagram);
  std::vector<double> x(diagram.nodes.size(), std::numeric_limits<double>::max());
  std::vector<bool> is_met(x.size());
  std::deque<std::size_t> queue;
  for (std::size_t node = 0; node < x.size(); ++node) {
    if (!diagram.nodes[node].familiar) continue;
    x[node] = diagram.nodes[node].figure.box.centre().x;
    is_met[node] = true;
    queue.push_back(node);
  }
  for (; !queue.empty(); queue.pop_front()) {
    for (const std::size_t edge : incident[queue.front()]) {
      const std::size_t next = other_end(diagram.edges[edge], queue.front());
      if (is_met[next]) continue;
      is_met[next] = true;
      x[next] = x[queue.front()] + kNudge;
      queue.push_back(next);
    }
  }
  return x;
}

// The x of the longest upright run.
std::optional<double> lane_of(const ArrowPath& path) {
  const std::vector<Point> line = corners_of(path.points);
  std::optional<double> x;
  double longest = 0;
  for (std::size_t i = 1; i < line.size(); ++i) {
    const double run = std::abs(line[i].y - line[i - 1].y);
    if (run <= longest) continue;
    longest = run;
    x = midpoint(line[i - 1], line[i]).x;
  }
  return x;
}

}  // namespace

void order_as_known(LayerGraph& graph, const Diagram& diagram, bool may_reorder) {
  constexpr int kMostRounds = 8;
  std::vector<double> x = known_abscissas(diagram);
  x.resize(graph.blocks.size());
  for (std::size_t block = graph.node_count; block < x.size(); ++block) {
    if (graph.blocks[block].is_wall()) continue;
    const DiagramEdge& edge = diagram.edges[graph.blocks[block].item];
    x[block] = lane_of(edge.path).value_or(x[edge.to]);
  }
  graph.order = indices_below(x.size());
  std::ranges::stable_sort(graph.order, {}, [&](std::size_t block) { return x[block]; });
  graph.order = gather_frames(graph, graph.order);
  Sifter sifter(graph, graph.order);
  if (!may_reorder) {
    for (std::size_t node = 0; node < graph.node_count; ++node) {
      if (!diagram.nodes[node].familiar) continue;
      sifter.hold(node);
      for (auto frame = diagram.nodes[node].frame; frame; frame = diagram.frames[*frame].parent)
        sifter.hold(graph.left_wall(*frame));
    }
  }
  for (int round = 0; round < kMostRounds && sifter.sift(graph.order, Sifter::Ties::tidy) > 0;)
    ++round;
}

std::vector<KnownGap> known_gaps(const Diagram& diagram) {
  // Less than a main line weighs, so that a node which was nudged out of one goes back.
  constexpr int kExactWeight = 9;
  constexpr int kRoughWeight = 1;
  constexpr double kInLine = 1.5;
  std::vector<std::size_t> nodes = indices_below(diagram.nodes.size());
  std::erase_if(nodes, [&](std::size_t node) { return !diagram.nodes[node].familiar; });
  sort_as_known(diagram, nodes, &Point::x);
  const int weight = known_rows(diagram).is_exact ? kExactWeight : kRoughWeight;
  std::vector<KnownGap> gaps;
  for (std::size_t i = 1; i < nodes.size(); ++i) {
    const double gap = diagram.nodes[nodes[i]].figure.box.centre().x -
                       diagram.nodes[nodes[i - 1]].figure.box.centre().x;
    gaps.push_back({nodes[i - 1], nodes[i], gap <= kInLine ? 0 : std::round(gap), weight});
  }
  return gaps;
}

}  // namespace vc::drawing
