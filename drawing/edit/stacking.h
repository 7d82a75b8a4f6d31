// Keeps a filled shape from hiding what is drawn in it.
#pragma once

#include <vector>

#include "drawing/scene/composition.h"

namespace vc::drawing {

// After a change of its fill: puts the shape behind what is drawn in and across it, and gives
// whatever can no longer be made out on it a colour that can.
void keep_contents_visible(Scene& scene, const Composition& composition, Element& shape);

// Brings each of these nodes, with its contents, in front of a filled shape that it was moved into.
void lift_above_fills(Scene& scene, const Composition& composition,
                      const std::vector<Element*>& moved);

}  // namespace vc::drawing
