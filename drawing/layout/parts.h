// Pieces of a diagram that are laid out by themselves and then put back.
#pragma once

#include <cstddef>
#include <vector>

#include "drawing/geometry/diagram.h"

namespace vc::drawing {

using NodeGroups = std::vector<std::vector<std::size_t>>;

// A diagram of its own, and the index in the whole of each of its items.
struct DiagramPart {
  Diagram diagram;
  std::vector<std::size_t> nodes;
  std::vector<std::size_t> edges;
  std::vector<std::size_t> frames;

  // Copies positions and routes into the whole.
  void put_back(Diagram& whole) const;
};

enum class Framing : std::uint8_t { keep, drop };

// A part for each group of nodes, with the edges within it. If frames are kept, each must have its
// members in one group at most.
std::vector<DiagramPart> split_into_parts(const Diagram& diagram, const NodeGroups& groups,
                                          Framing framing);

// The part for these nodes, with their frames and the empty ones.
DiagramPart part_with_empty_frames(const Diagram& diagram, const std::vector<std::size_t>& nodes);

// The chosen nodes, grouped by what their edges (and frames, if kept) join, in the order given.
NodeGroups connected_groups(const Diagram& diagram, const std::vector<bool>& chosen,
                            Framing framing);

// The members of each frame.
NodeGroups frame_members(const Diagram& diagram);

// For each node, the edges that join it to another.
NodeGroups incident_edges(const Diagram& diagram);

inline std::size_t other_end(const DiagramEdge& edge, std::size_t node) {
  return edge.from == node ? edge.to : edge.from;
}

// Sets the parts out in rows, in order, to fill a page that is a little wider than high.
void pack_parts(std::vector<DiagramPart>& parts, double gap);

// The box that a frame needs to hold this content and show its title.
Box frame_box_around(const Box& content, const DiagramFrame& frame);

}  // namespace vc::drawing
