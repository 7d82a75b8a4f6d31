// Crossing reduction one row at a time: quick, and good at finding the overall shape.
#pragma once

#include <cstdint>

#include "drawing/layout/layered/layer_graph.h"

namespace vc::drawing {

// What it costs for two edges to cross, and for an edge to cross the side of a frame.
inline constexpr std::int64_t kEdgeCrossingWeight = 36;
inline constexpr std::int64_t kWallCrossingWeight = 6;

std::int64_t weigh_crossings(const LayerGraph& graph, const BlockOrder& order);

// Sorts each row by where its neighbours in the last row are, down and up in turn, and returns
// the best order seen, with each frame's members gathered between its walls.
BlockOrder sweep_rows(const LayerGraph& graph, const BlockOrder& start, int sweeps, bool downward);

}  // namespace vc::drawing
