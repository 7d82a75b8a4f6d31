// Fits an edit into a diagram that is already arranged, disturbing as little as it can.
#pragma once

#include <cstddef>
#include <vector>

#include "drawing/layout/layout.h"

namespace vc::drawing {

// What the caller changed, as indices into the diagram. Deleting needs no settling.
struct DiagramChanges {
  // Nodes that need a place: they go in free space near their neighbours, inside their frame.
  // Where they were does not matter.
  std::vector<std::size_t> unplaced{};
  // Nodes with a new size, form or frame: they stay if they fit, or else go to the nearest place.
  std::vector<std::size_t> resized{};
  // Nodes, new or old, that the caller put somewhere: they stay there.
  std::vector<std::size_t> moved{};
  // Edges that need a new route. Edges without points are routed anyway.
  std::vector<std::size_t> rerouted{};
  // Edges with a new label: they keep their route if it has room there.
  std::vector<std::size_t> relabelled{};
};

// No other node moves. Frames with an empty box are placed, and frames grow to hold their changed
// members, as do the frames round them. The arrows of changed nodes are routed afresh, and so is
// any arrow or label that such a node now lies on. Compare with a copy to learn what changed. New
// arrows take the style of the existing ones; `options` says on which side of its neighbours a node
// belongs, and how a group of new nodes is arranged.
//
// A frame that is hemmed in on all sides grows over its neighbours rather than move them.
void settle(Diagram& diagram, const DiagramChanges& changes, const LayoutOptions& options,
            const Progress& progress = Progress());

}  // namespace vc::drawing
