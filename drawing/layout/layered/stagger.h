// Makes wide ranks narrower by setting their nodes in several rows, like bricks.
#pragma once

#include "drawing/layout/layered/layer_graph.h"

namespace vc::drawing {

// Splits each rank whose nodes, `gap` apart, need more than `widest`. The graph has its order and
// its label rows, and gains no crossing.
void stagger_rows(LayerGraph& graph, const Diagram& diagram, double widest, double gap);

}  // namespace vc::drawing
