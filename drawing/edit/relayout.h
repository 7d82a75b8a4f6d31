// Arranges a drawing anew.
#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "base/result.h"
#include "drawing/scene/graph_view.h"

namespace vc {

// Moves the nodes in `only`, a frame standing for its members, to free places near their
// neighbours; or lays out all of them if `only` is empty. Gives the ids of the nodes that moved.
//
// In a whole layout, what a person has composed (a group, or a shape with all that lies in it)
// moves as one piece. Locked elements, and texts and strokes that connect to nothing, stay.
// A second call changes nothing.
Result<std::vector<std::string>> lay_out_again(const Scene& scene, const GraphView& view,
                                               const LayoutOptions& options,
                                               const std::vector<Element*>& only = {});

struct LayoutQuality {
  std::size_t crossings = 0;
  std::size_t overlaps = 0;
};

Result<LayoutQuality> layout_quality(const Scene& scene, const GraphView& view);

}  // namespace vc
