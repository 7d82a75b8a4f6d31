// A frame that edges reach only as a whole is laid out by itself, and is then one node to the rest.
#pragma once

#include <cstddef>
#include <vector>

#include "drawing/layout/layout.h"

namespace vc::drawing {

// The nodes that stand for such frames.
std::vector<std::size_t> closed_frames(const Diagram& diagram);

// As lay_out, given those nodes.
LayoutOutcome lay_out_round_closed_frames(Diagram& diagram, const std::vector<std::size_t>& closed,
                                          const LayoutOptions& options, Point origin);

}  // namespace vc::drawing
