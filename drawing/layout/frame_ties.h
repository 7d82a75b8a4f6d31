// How an edge that ends on a frame takes part in a layout, which knows only edges between shapes.
#pragma once

#include <vector>

#include "drawing/layout/parts.h"

namespace vc::drawing {

// Edges between nodes of `part` that pull as the whole's edges to frames should: to the members
// where the frame's flow begins, and from those where it ends.
std::vector<DiagramEdge> frame_ties(const Diagram& whole, const DiagramPart& part);

}  // namespace vc::drawing
