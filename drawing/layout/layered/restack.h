// Crossing reduction that may change ranks too. With short edges a branch often has to cross one
// that it could end above, were that a little longer.
#pragma once

#include "drawing/layout/layered/layer_graph.h"

namespace vc::drawing {

// Replaces an ordered graph without frames by one with fewer crossings, if it finds one whose edges
// are not much longer.
void restack_layers(LayerGraph& graph, const Diagram& diagram, const Progress& progress);

}  // namespace vc::drawing
