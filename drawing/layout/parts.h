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

// A part for each group of nodes, with the edges within it and the frames of the same place in
// `frames`. No frame may be in two parts. What lies in a frame that its part lacks lies in none.
std::vector<DiagramPart> split_into_parts(const Diagram& diagram, const NodeGroups& groups,
                                          const NodeGroups& frames);
// The same with no frames, or with those that the nodes lie in.
std::vector<DiagramPart> split_into_parts(const Diagram& diagram, const NodeGroups& groups,
                                          Framing framing);

// The frames inside `outer` that these nodes lie in at any depth, in the order given.
std::vector<std::size_t> frames_round(const Diagram& diagram, const std::vector<std::size_t>& nodes,
                                      std::optional<std::size_t> outer = {});

// The frame directly inside `outer` that `frame` is or lies in; nothing if it is `outer` itself.
std::optional<std::size_t> outermost_frame(const Diagram& diagram, std::optional<std::size_t> frame,
                                           std::optional<std::size_t> outer = {});

// The chosen nodes, grouped by what their edges (and the frames inside `outer`, if kept) join, in
// the order given.
NodeGroups connected_groups(const Diagram& diagram, const std::vector<bool>& chosen,
                            Framing framing, std::optional<std::size_t> outer = {});

// The shapes directly in each frame, and those in it at any depth.
NodeGroups frame_members(const Diagram& diagram);
NodeGroups frame_contents(const Diagram& diagram);

// 0 to count - 1.
std::vector<std::size_t> indices_below(std::size_t count);

// For each node, the edges that join it to another.
NodeGroups incident_edges(const Diagram& diagram);

inline std::size_t other_end(const DiagramEdge& edge, std::size_t node) {
  return edge.from == node ? edge.to : edge.from;
}

// Sets the parts out in rows, in order, to fill a page that is a little wider than high, or is
// square if its longer side would pass `longest`.
void pack_parts(std::vector<DiagramPart>& parts, double gap, double longest);

// The box that a frame needs to hold this content and show its title.
Box frame_box_around(const Box& content, DiagramFrame frame);

}  // namespace vc::drawing
