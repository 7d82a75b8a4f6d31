// A tree's arrows leave their parent together, and part along one bar.
#pragma once

#include "drawing/geometry/diagram.h"

namespace vc::drawing {

// Gives an edge without points the trunk of a sibling whose child stands in the same row, where
// that runs through no shape. `flow` points from parents to children.
void join_trunks(Diagram& diagram, Point flow);

}  // namespace vc::drawing
