#include "drawing/route/router.h"

#include <map>

#include "drawing/geometry/quality.h"
#include "drawing/route/proposals.h"

namespace vc::drawing {
namespace {

// Beyond these counts of edges to route, time matters more than polish that nobody could see.
constexpr std::size_t kMostRoutedWithCare = 600;
constexpr std::size_t kMostElbowsSearched = 120;

// For each edge, how far it bows so that edges between the same two nodes fan out evenly.
std::vector<double> parallel_bows(const Diagram& diagram) {
  constexpr double kFanStep = 30;
  std::map<std::pair<std::size_t, std::size_t>, std::vector<std::size_t>> bundles;
  for (std::size_t i = 0; i < diagram.edges.size(); ++i) {
    bundles[std::minmax(diagram.edges[i].from, diagram.edges[i].to)].push_back(i);
  }
  std::vector<double> bows(diagram.edges.size());
  for (const auto& [ends, bundle] : bundles) {
    const Point along = unit(diagram.nodes[ends.second].figure.box.centre() -
                             diagram.nodes[ends.first].figure.box.centre());
    double step = kFanStep;
    for (const std::size_t edge : bundle) {
      const Size label = diagram.edges[edge].label;
      step = std::max(step, (2 * half_extent_along(label, {along.y, along.x})) + 12);
    }
    double bow = -step * static_cast<double>(bundle.size() - 1) / 2;
    for (const std::size_t edge : bundle) {
      bows[edge] = diagram.edges[edge].from == ends.first ? bow : -bow;
      bow += step;
    }
  }
  return bows;
}

// Short edges have the fewest good routes, so they go first. Loops fit anywhere and go last.
std::vector<std::size_t> edges_to_route(const Diagram& diagram) {
  std::vector<std::pair<double, std::size_t>> by_length;
  for (std::size_t i = 0; i < diagram.edges.size(); ++i) {
    const DiagramEdge& edge = diagram.edges[i];
    if (!edge.path.points.empty()) continue;
    by_length.emplace_back(edge.from == edge.to
                               ? std::numeric_limits<double>::max()
                               : distance(diagram.nodes[edge.from].figure.box.centre(),
                                          diagram.nodes[edge.to].figure.box.centre()),
                           i);
  }
  std::ranges::sort(by_length);
  std::vector<std::size_t> order;
  order.reserve(by_length.size());
  for (const auto& entry : by_length) order.push_back(entry.second);
  return order;
}

}  // namespace

void route_edges(Diagram& diagram, const RouteOptions& options) {
  const std::vector<std::size_t> order = edges_to_route(diagram);
  if (order.empty()) return;
  const std::vector<double> bows = parallel_bows(diagram);
  const bool elbows = options.manner == RouteManner::elbow && order.size() <= kMostElbowsSearched;
  Surroundings surroundings(diagram, order.size() <= kMostRoutedWithCare);
  std::size_t done = 0;
  for (const std::size_t index : order) {
    if (options.progress != nullptr) {
      if (options.progress->cancelled()) return;
      options.progress->report("Routing arrows", done++, order.size());
    }
    DiagramEdge& edge = diagram.edges[index];
    surroundings.focus_on(edge);
    RouteChoice choice(surroundings);
    if (edge.from == edge.to) {
      propose_loop(surroundings, options, choice);
    } else {
      propose_inward(surroundings, choice);
      if (elbows && !choice.best()) propose_elbow(surroundings, options.flow, choice);
      if (!choice.best()) propose_direct(surroundings, bows[index], choice);
      if (!choice.best()) propose_detour(surroundings, choice);
    }
    const std::optional<ArrowPath>& best = choice.best();
    edge.path = best ? *best : route_by_free_spot(surroundings);
    surroundings.add_routed(edge);
  }
}

void withdraw_blocked_routes(Diagram& diagram, const std::vector<bool>& tried) {
  if (std::ranges::count(tried, true) == 0) return;
  for (const auto& [edge, node] : find_layout_faults(diagram).arrows_through_shapes) {
    if (tried[edge]) diagram.edges[edge].path = {};
  }
}

void mend_routes(Diagram& diagram, const RouteOptions& options) {
  const LayoutFaults faults = find_layout_faults(diagram);
  for (const IndexPairs* pairs : {&faults.arrows_through_shapes, &faults.arrows_through_frames,
                                  &faults.labels_on_shapes, &faults.labels_on_labels}) {
    for (const auto& fault : *pairs) diagram.edges[fault.first].path = {};
  }
  for (const std::size_t edge : faults.loose_ends) diagram.edges[edge].path = {};
  route_edges(diagram, options);
}

}  // namespace vc::drawing
