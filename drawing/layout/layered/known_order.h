// The layered layout of familiar nodes, which starts from where they are.
#pragma once

#include "drawing/layout/layered/layer_graph.h"

namespace vc::drawing {

// Orders the blocks as the nodes and arrows lie now, and fits in the new ones. Familiar nodes
// change places only if they may, and only to lose a crossing.
void order_as_known(LayerGraph& graph, const Diagram& diagram, bool may_reorder);

// Two familiar nodes, in whatever rows, that follow each other from left to right.
struct KnownGap {
  std::size_t left;
  std::size_t right;
  double gap;  // between their middles; 0 if they are in line
  int weight;  // of keeping their order
};

std::vector<KnownGap> known_gaps(const Diagram& diagram);

}  // namespace vc::drawing
