// The stages that turn an ordered LayerGraph into coordinates and arrows.
#pragma once

#include <vector>

#include "drawing/layout/gaps.h"
#include "drawing/layout/layered/known_order.h"
#include "drawing/layout/layered/layer_graph.h"
#include "drawing/layout/layered/spacing_problem.h"

namespace vc::drawing {

inline constexpr double kLabelGap = 12;  // between a label and the lane or label beside it
inline constexpr double kFlankRun = 42;  // from a node's flank to where the arrow turns

// Where the edge that ends in a link would best meet its node.
struct EndIntent {
  bool is_main = false;  // in the middle, carrying the flow straight on
  int flank = 0;         // on the node's left (-1) or right (1) flank, if there is room
  double offset = 0;     // this far from the middle, as one of several parallel edges
};

struct LinkIntent {
  EndIntent upper;
  EndIntent lower;
};

// A node that should stand midway between two blocks.
struct Straddle {
  std::size_t node;
  std::size_t left;
  std::size_t right;
};

struct FlowIntent {
  std::vector<LinkIntent> links;
  std::vector<Straddle> straddles;
};

// What the stages share. The diagram has been turned to flow downwards; `direction` is the real
// one, which says on which side the titles of frames are.
struct LayerScene {
  const Diagram& diagram;
  const LayerGraph& graph;
  BlockRows rows;
  Gaps gaps;
  LayoutDirection direction;
  std::vector<double> loop_rooms;  // by node, on its right
  const Progress& progress;
  double widest;  // that it should be, even at the cost of bends; 0 for any width
  std::vector<KnownGap> known_gaps;

  [[nodiscard]] const Figure& figure(std::size_t node) const { return diagram.nodes[node].figure; }
  // How far a block reaches from its x in a row, not counting loops.
  [[nodiscard]] double half_width(std::size_t block, std::size_t row) const;
  // How far from its middle an arrow may meet a node's upper or lower side.
  [[nodiscard]] double side_reach(std::size_t node) const;
  // The same for the link at this end of which the block stands: a lone arrow keeps nearer the
  // middle, and a lane does not give at all.
  [[nodiscard]] double port_reach(const LayerLink& link, bool upper) const;
};

// Picks the main line through each node, and how the other edges branch off.
FlowIntent read_flow(const LayerScene& scene);

// What the x of each block's middle must and should be: apart, compact, and with straight lines.
SpacingProblem pose_spacing(const LayerScene& scene, const FlowIntent& intent);

// Where a link starts or ends.
struct LinkEnd {
  double x = 0;
  int flank = 0;           // not 0 if the arrow comes out of a node's flank, and turns at `x`
  double lift = 0;         // on a flank, how far below the node's middle
  bool is_shared = false;  // with other links of the node, as one trunk
};

struct LinkEnds {
  LinkEnd upper;
  LinkEnd lower;
};

// Spreads the links along the sides of their nodes, straightening those that nearly are.
std::vector<LinkEnds> assign_ports(const LayerScene& scene, const FlowIntent& intent,
                                   const std::vector<double>& x);

struct Placement {
  std::vector<double> x;  // of each block's middle, in whole pixels
  std::vector<LinkEnds> ends;
};

// Solves the spacing, then centres nodes between their branches and irons out small steps.
Placement place_blocks(const LayerScene& scene);

// For each link that is not upright, the track on which it runs sideways, counted from the top
// of its channel. Tracks add no crossing to those of the order.
std::vector<std::size_t> assign_tracks(const LayerGraph& graph, const std::vector<LinkEnds>& ends);

}  // namespace vc::drawing
