// The kinds of route that the router tries for the edge on which the surroundings are focused.
#pragma once

#include "drawing/route/choice.h"
#include "drawing/route/router.h"

namespace vc::drawing {

// A straight line and ever wider arcs. `bow` sets parallel edges apart: it is how far to the
// right of the straight line this one would best pass.
void propose_direct(const Surroundings& surroundings, double bow, RouteChoice& choice);

// The shortest way round the shapes, as a curve if that clears them too.
void propose_detour(const Surroundings& surroundings, RouteChoice& choice);

// Level and upright runs with few bends and crossings. Gives up where the scene is too busy.
void propose_elbow(const Surroundings& surroundings, Point flow, RouteChoice& choice);

// For an edge between a frame and what lies in it: straight runs to the frame's sides.
void propose_inward(const Surroundings& surroundings, RouteChoice& choice);

// Self-loops on each side of the shape.
void propose_loop(const Surroundings& surroundings, const RouteOptions& options,
                  RouteChoice& choice);

// The last resort, which always gives a path: by way of the nearest spot with room for the label.
ArrowPath route_by_free_spot(const Surroundings& surroundings);

}  // namespace vc::drawing
