#include "drawing/layout/kinds.h"

#include <array>

#include "drawing/layout/arrange/arrange.h"
#include "drawing/route/trunk.h"

namespace vc::drawing {
namespace {

template <auto Arrange>
LayoutOutcome never_giving_way(Diagram& diagram, const LayoutJob& job) {
  Arrange(diagram, job);
  return LayoutOutcome::as_asked;
}

void redraw_trunks(Diagram& diagram, const RouteOptions& routing) {
  join_trunks(diagram, routing.flow);
}

void redraw_curves(Diagram& diagram, const RouteOptions& routing) {
  if (routing.manner == RouteManner::direct) curve_branches(diagram);
}

// In the order of LayoutType.
constexpr auto kDiagramKinds = std::to_array<DiagramKind>({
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
    {never_giving_way<arrange_network>, RouteManner::direct, Growth::anywhere,
     FrameGrasp::outermost},
    {.arrange = never_giving_way<arrange_grid>,
     .routes = RouteManner::elbow,
     .growth = Growth::anywhere,
     .frames = FrameGrasp::none,
     .ignores_edges = true},
    // For a format without lifelines. A drawing has layout/sequence/.
    {never_giving_way<arrange_layered>, RouteManner::elbow, Growth::along_direction},
});
static_assert(kDiagramKinds.size() == std::size(kLayoutTypes));

}  // namespace

const DiagramKind& diagram_kind(LayoutType type) {
  return kDiagramKinds.at(static_cast<std::size_t>(type));
}

RouteOptions routing_for(const LayoutJob& job) {
  const DiagramKind& kind = diagram_kind(job.type);
  const Point flow = kind.growth == Growth::along_direction ? flow_of(job.direction)
                     : kind.growth == Growth::outward       ? Point{1, 0}
                                                            : Point{0, 1};
  return {kind.routes, flow, &job.progress};
}

}  // namespace vc::drawing
