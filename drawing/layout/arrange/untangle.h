// Improves a network in which edges are straight lines, by moving one node at a time.
#pragma once

#include "drawing/geometry/diagram.h"
#include "drawing/layout/seeded_random.h"

namespace vc::drawing {

// Moves nodes to where fewer lines cross, pass through shapes or cover labels, keeping `gap`
// between shapes, and each within its frame's box if it has one. Returns how tangled it still is.
// Each round tries a few places for each node that is in a tangle.
double untangle(Diagram& diagram, double gap, int rounds, SeededRandom& random);

}  // namespace vc::drawing
