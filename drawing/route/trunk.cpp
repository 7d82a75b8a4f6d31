#include "drawing/route/trunk.h"

#include <algorithm>
#include <cmath>

#include "drawing/route/router.h"

namespace vc::drawing {
namespace {

// Empty unless `sibling` runs out, across and on, to the row of `child`.
std::vector<Point> along_trunk(const ArrowPath& sibling, const Figure& child, Point flow) {
  constexpr double kLeastBar = 16;
  const std::vector<Point>& trunk = sibling.points;
  if (sibling.style != PathStyle::elbow || trunk.size() != 4 || child.angle != 0 ||
      distance(unit(trunk[1] - trunk[0]), flow) > 0.01) {
    return {};
  }
  const Point tip =
      child.box.centre() - (flow * (half_extent_along(child.box.size(), flow) + kArrowGap));
  const Point turn = tip - (flow * dot(tip - trunk[1], flow));
  if (std::abs(dot(tip - trunk[3], flow)) > 2 || distance(turn, trunk[1]) < kLeastBar) return {};
  return {trunk[0], trunk[1], turn, tip};
}

}  // namespace

void join_trunks(Diagram& diagram, Point flow) {
  std::vector<std::vector<std::size_t>> routed_from(diagram.nodes.size());
  for (std::size_t index = 0; index < diagram.edges.size(); ++index) {
    const DiagramEdge& edge = diagram.edges[index];
    if (!edge.path.points.empty()) routed_from[edge.from].push_back(index);
  }
  std::vector<std::size_t> arrivals(diagram.nodes.size());
  for (const DiagramEdge& edge : diagram.edges) ++arrivals[edge.to];

  std::vector<bool> joined(diagram.edges.size());
  for (std::size_t index = 0; index < diagram.edges.size(); ++index) {
    DiagramEdge& edge = diagram.edges[index];
    if (!edge.label.empty() || arrivals[edge.to] > 1 || !diagram.nodes[edge.to].solid) continue;
    for (const std::size_t sibling : routed_from[edge.from]) {
      if (!edge.path.points.empty()) break;
      edge.path.points =
          along_trunk(diagram.edges[sibling].path, diagram.nodes[edge.to].figure, flow);
      joined[index] = !edge.path.points.empty();
    }
    if (joined[index]) edge.path.style = PathStyle::elbow;
  }
  withdraw_blocked_routes(diagram, joined);
}

}  // namespace vc::drawing
