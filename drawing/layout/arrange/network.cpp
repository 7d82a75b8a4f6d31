#include <numeric>

#include "drawing/layout/arrange/arrange.h"
#include "drawing/layout/arrange/stress.h"
#include "drawing/layout/arrange/untangle.h"
#include "drawing/layout/placer.h"

namespace vc {
namespace {

// Shapes are wider than high, so the model is solved in a space squeezed by this much.
constexpr double kNetworkAspect = 1.4;

double squeezed_radius(Size size) {
  return length({size.width / kNetworkAspect, size.height}) * 0.42;
}

std::vector<Spring> springs_of(const Diagram& diagram, const Gaps& gaps) {
  const NodeGroups incident = incident_edges(diagram);
  const auto radius = [&](std::size_t node) {
    return squeezed_radius(diagram.nodes[node].figure.box.size());
  };
  std::vector<Spring> springs;
  for (const DiagramEdge& edge : diagram.edges) {
    if (edge.from == edge.to) continue;
    // The neighbours of a hub need a wider circle to stand on.
    const auto [small, large] = std::minmax({radius(edge.from), radius(edge.to)});
    const auto spokes =
        static_cast<double>(std::max(incident[edge.from].size(), incident[edge.to].size()));
    const double ring = std::sqrt(spokes) * ((2 * small) + gaps.node) * 0.42;
    const double plain = small + large + gaps.rank + (2 * squeezed_radius(edge.label));
    springs.push_back({edge.from, edge.to, std::max(plain, ring)});
  }
  return springs;
}

// A dense graph draws itself into a ball; this widens it until shapes and lines have room.
double widening_for(const Diagram& diagram, const std::vector<Point>& points, const Gaps& gaps) {
  double needed = 0;
  for (const DiagramNode& node : diagram.nodes) {
    needed += (node.figure.box.width + gaps.node) * (node.figure.box.height + gaps.node);
  }
  for (const DiagramEdge& edge : diagram.edges) needed += edge.label.width * edge.label.height * 3;
  const auto count = static_cast<double>(points.size());
  const double density = std::min(3.0, static_cast<double>(diagram.edges.size()) / count);
  double spread = 0;
  for (const Point point : points) spread += dot(point, point) / count;
  const double covered = 6.28 * spread * kNetworkAspect;  // the area of a disc with that spread
  return covered > 0 ? std::max(1.0, std::sqrt(needed * (0.6 + (1.1 * density)) / covered)) : 1;
}

// From the middle outwards, each node takes the free place nearest to its point.
void place_at_points(Diagram& diagram, const std::vector<Point>& points, const Gaps& gaps) {
  const double widening = points.size() > 4 ? widening_for(diagram, points, gaps) : 1;
  std::vector<std::size_t> order(points.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, {}, [&](std::size_t node) { return length(points[node]); });
  Placer placer(diagram, std::vector<bool>(points.size()));
  for (const std::size_t node : order) {
    const Point centre = Point{points[node].x * kNetworkAspect, points[node].y} * widening;
    placer.put(node, placer.find_room(
                         {.wanted = Box::around(centre, diagram.nodes[node].figure.box.size()),
                          .gap = gaps.node * 0.8}));
  }
}

// How many rounds of untangling the size of the graph allows; each is quadratic.
int affordable_rounds(const Diagram& diagram) {
  constexpr std::size_t kBudget = 400'000;
  const std::size_t size = diagram.nodes.size() + diagram.edges.size();
  return static_cast<int>(std::min<std::size_t>(kBudget / (size * (diagram.edges.size() + 1)), 96));
}

}  // namespace

void arrange_network(Diagram& diagram, const LayoutOptions& options) {
  constexpr int kRoundsPerAttempt = 8;
  const Gaps gaps = gaps_for(options.spacing);
  const int rounds = affordable_rounds(diagram);
  SeededRandom random;
  if (!diagram.frames.empty()) {
    arrange_frame_by_frame(diagram, options);
    if (rounds == 0) return;
    for (DiagramEdge& edge : diagram.edges) edge.path = {};
    untangle(diagram, gaps.node * 0.7, std::min(rounds, 2 * kRoundsPerAttempt), random);
    return;
  }
  StressModel model(diagram.nodes.size(), springs_of(diagram, gaps));
  std::vector<DiagramNode> best;
  double least = std::numeric_limits<double>::max();
  for (int attempt = 0; attempt < std::max(1, rounds / kRoundsPerAttempt); ++attempt) {
    place_at_points(diagram, model.relax(random), gaps);
    if (rounds == 0) return;
    const double tangle =
        untangle(diagram, gaps.node * 0.7, std::min(rounds, kRoundsPerAttempt), random);
    if (tangle < least) {
      least = tangle;
      best = diagram.nodes;
    }
    if (tangle < 1) break;
  }
  diagram.nodes = std::move(best);
}

}  // namespace vc
