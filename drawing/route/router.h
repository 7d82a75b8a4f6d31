// Routes arrows between shapes that stay where they are.
#pragma once

#include <cstdint>

#include "base/progress.h"
#include "drawing/geometry/diagram.h"

namespace vc::drawing {

enum class RouteManner : std::uint8_t {
  direct,  // straight where that is clear, else curved
  elbow,   // level and upright runs, where there is room for them
};

struct RouteOptions {
  RouteManner manner = RouteManner::direct;
  Point flow{0, 1};                    // the axis along which elbows prefer to leave and arrive
  const Progress* progress = nullptr;  // once it is cancelled, edges are left unrouted
};

// Routes every edge that has no points. A route passes no unrelated shape, and its label lies on
// no shape or label, provided that the shapes leave any way through. Within that it keeps away
// from other arrows.
void route_edges(Diagram& diagram, const RouteOptions& options);

// The same, after dropping the routes that pass through a shape or whose labels are covered.
void mend_routes(Diagram& diagram, const RouteOptions& options);

// How far a self-loop with a label of this extent reaches out from its shape, label included.
double loop_room(double label_extent);

// Clears those of the `tried` routes that run through a shape.
void withdraw_blocked_routes(Diagram& diagram, const std::vector<bool>& tried);

}  // namespace vc::drawing
