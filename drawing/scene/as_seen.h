// The graph of a hand-made drawing as a person would describe it.
#pragma once

#include "drawing/scene/composition.h"

namespace vc::drawing {

// Gives the graph's nodes and edges their inferred labels in place of the texts that hold those,
// and adds the loose arrows and lines that join two of its nodes.
void complete_as_seen(Graph& graph, const GraphView& view, const Composition& composition);

}  // namespace vc::drawing
