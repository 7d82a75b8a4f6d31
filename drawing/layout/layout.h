// Automatic layout. The same input gives the same numbers on every machine.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include "base/progress.h"
#include "drawing/geometry/diagram.h"
#include "drawing/model/layout_options.h"

namespace vc::drawing {

// A tree or a mind map gives way to layers where the graph or its frames leave no hierarchy to
// show.
enum class LayoutOutcome : std::uint8_t { as_asked, in_layers };

// Places every node that is not pinned, sizes every frame and routes every edge, for any graph.
// Unless pins make it impossible, find_layout_faults finds nothing afterwards. The result depends
// on where things were only through pinned and familiar nodes, and a second call changes nothing.
// The top left is near `origin`, unless pins decide otherwise. A node that moves gets whole-pixel
// coordinates. Once `progress` is cancelled it returns soon, and the diagram is to be discarded.
LayoutOutcome lay_out(Diagram& diagram, const LayoutOptions& options, Point origin = {},
                      const Progress& progress = Progress());

// See DiagramKind::branches. Depends only on the edges.
std::vector<std::optional<std::size_t>> mindmap_branches(const Diagram& diagram);

}  // namespace vc::drawing
