// How an edge that ends on a frame takes part in an arrangement, which knows only shapes.
#pragma once

#include <vector>

#include "drawing/layout/parts.h"

namespace vc::drawing {

// Edges between shapes that pull as the diagram's edges to frames should: to the members where the
// frame's flow begins, and from those where it ends.
std::vector<DiagramEdge> frame_ties(const Diagram& diagram);

}  // namespace vc::drawing
