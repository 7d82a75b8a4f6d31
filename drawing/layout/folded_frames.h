// A frame that no edge crosses, or that the arrangement cannot place itself, is laid out apart and
// is then one node to the rest.
#pragma once

#include "drawing/layout/kinds.h"

namespace vc::drawing {

// Arranges and routes a diagram of upright shapes, frames, and nodes that stand for frames.
LayoutOutcome arrange_with_frames(Diagram& diagram, const LayoutJob& job);

}  // namespace vc::drawing
