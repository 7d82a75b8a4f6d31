// Arranges a drawing anew.
#pragma once

#include <cstddef>
#include <string>
#include <unordered_set>
#include <vector>

#include "base/progress.h"
#include "base/result.h"
#include "drawing/layout/layout.h"
#include "drawing/scene/graph_view.h"

namespace vc::drawing {

struct Relayout {
  std::vector<std::string> moved;  // the ids of nodes
  LayoutOutcome outcome = LayoutOutcome::as_asked;
};

// Moves the nodes in `only`, a frame standing for its members, to free places near their
// neighbours; or lays out all of them if `only` is empty.
//
// In a whole layout, what a person has composed (a group, or a shape with all that lies in it)
// moves as one piece. Locked elements, and texts and strokes that connect to nothing, stay.
// Unless the type or the direction changes, it starts from where things are and keeps their order.
// A second call changes nothing.
Result<Relayout> lay_out_again(const Scene& scene, const GraphView& view,
                               const LayoutOptions& options, const std::vector<Element*>& only = {},
                               const Progress& progress = Progress());

struct RelayoutStart {
  LayoutOptions layout{};  // that the drawing has now
  std::unordered_set<const Element*> pinned{};
  std::unordered_set<const Element*> fresh{};  // nobody knows these by their places yet
};

// A whole layout in which more than the locked elements stay.
Result<LayoutOutcome> lay_out_from(const Scene& scene, const GraphView& view,
                                   const LayoutOptions& options, const RelayoutStart& start,
                                   const Progress& progress);

struct LayoutQuality {
  std::size_t crossings = 0;
  std::size_t overlaps = 0;
};

Result<LayoutQuality> layout_quality(const Scene& scene, const GraphView& view);

}  // namespace vc::drawing
