// Crossing reduction one row at a time: quick, and good at finding the overall shape.
#pragma once

#include <cstdint>

#include "drawing/layout/layered/layer_graph.h"

namespace vc::drawing {

// What it costs for two edges to cross.
inline constexpr std::int64_t kEdgeCrossingWeight = 36;

// What it costs for an edge to cross a side of the frame: little if it has an end in there, and
// much if the router would have to take it round.
inline std::int64_t wall_crossing_weight(const LayerGraph& graph, std::size_t edge,
                                         std::size_t frame) {
  if (graph.has_end_in(edge, frame)) return 4;
  return graph.frames[frame].is_box ? 54 : 15;
}

std::int64_t weigh_crossings(const LayerGraph& graph, const BlockOrder& order);

// The same blocks with those of each frame drawn together where they are on average, and its walls
// round them.
BlockOrder gather_frames(const LayerGraph& graph, const BlockOrder& order);

// Sorts each row by where its neighbours in the last row are, down and up in turn, and returns
// the best order seen, with each frame's members gathered between its walls.
BlockOrder sweep_rows(const LayerGraph& graph, const BlockOrder& start, int sweeps, bool downward);

}  // namespace vc::drawing
