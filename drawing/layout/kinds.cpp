#include "drawing/layout/kinds.h"

#include <array>

#include "drawing/layout/arrange/arrange.h"
#include "drawing/route/trunk.h"

namespace vc::drawing {
namespace {

template <void (*Arrange)(Diagram&, const LayoutOptions&)>
LayoutOutcome never_giving_way(Diagram& diagram, const LayoutOptions& options) {
  Arrange(diagram, options);
  return LayoutOutcome::as_asked;
}

void redraw_trunks(Diagram& diagram, const RouteOptions& routing) {
  join_trunks(diagram, routing.flow);
}

void redraw_curves(Diagram& diagram, const RouteOptions& routing) {
  if (routing.manner == RouteManner::direct) curve_branches(diagram);
}

// In the order of LayoutType.
constexpr std::array<DiagramKind, std::size(kLayoutTypes)> kDiagramKinds = {{
    {never_giving_way<arrange_layered>, RouteManner::elbow, Growth::along_direction},
    // The row says how deep a node is, which is worth a long way round.
    {.arrange = arrange_tree,
     .routes = RouteManner::elbow,
     .growth = Growth::along_direction,
     .rank_weight = 6,
     .redraw = redraw_trunks},
    // It stacks its nodes, and longer lines keep it from growing tall.
    {.arrange = arrange_mindmap,
     .routes = RouteManner::direct,
     .growth = Growth::outward,
     .line_stretch = 1.7,
     .redraw = redraw_curves,
     .branches = mindmap_branches},
    {never_giving_way<arrange_network>, RouteManner::direct, Growth::anywhere},
    {.arrange = never_giving_way<arrange_grid>,
     .routes = RouteManner::elbow,
     .growth = Growth::anywhere,
     .ignores_edges = true},
    // For a format without lifelines. A drawing has layout/sequence/.
    {never_giving_way<arrange_layered>, RouteManner::elbow, Growth::along_direction},
}};

}  // namespace

const DiagramKind& diagram_kind(LayoutType type) {
  return kDiagramKinds.at(static_cast<std::size_t>(type));
}

RouteOptions routing_for(const LayoutOptions& options) {
  const DiagramKind& kind = diagram_kind(options.type);
  if (kind.growth == Growth::along_direction) return {kind.routes, flow_of(options.direction)};
  return {kind.routes, kind.growth == Growth::outward ? Point{1, 0} : Point{0, 1}};
}

}  // namespace vc::drawing
