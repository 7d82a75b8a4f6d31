// The five arrangements, and what they share. They see only upright, solid nodes and ignore pins.
#pragma once

#include <vector>

#include "drawing/layout/gaps.h"
#include "drawing/layout/parts.h"
#include "drawing/layout/wrap/flow.h"

namespace vc::drawing {

// Arranges each connected part, routes its edges, and packs the parts together. No frame may be
// empty. `is_folded` tells the nodes that are whole frames, which no grid of lone nodes takes in.
LayoutOutcome arrange(Diagram& diagram, const std::vector<bool>& is_folded, const LayoutJob& job);

// Each of these places the nodes and frames of one part. It draws the edges that are part of its
// pattern, and leaves the others to the router.
void arrange_layered(Diagram& diagram, const LayoutJob& job);
LayoutOutcome arrange_tree(Diagram& diagram, const LayoutJob& job);
LayoutOutcome arrange_mindmap(Diagram& diagram, const LayoutJob& job);
void arrange_network(Diagram& diagram, const LayoutJob& job);  // without nested frames
void arrange_grid(Diagram& diagram, const LayoutJob& job);     // without frames

// The layered arrangement of a diagram that has been turned to flow down.
LayoutOutcome arrange_layers(Diagram& diagram, const LayoutJob& job, Staggering staggering,
                             std::optional<LayerGraph>& layers);

// Draws a mind map's unlabelled branches that have no points as its layout would, where they pass.
void curve_branches(Diagram& diagram);

// Draws each frame round its members. False if that takes in a stranger or another frame.
bool wrap_frames(Diagram& diagram);

// An arrangement is written for a flow from top to bottom, and runs between these two.
void turn_to_flow_down(Diagram& diagram, LayoutDirection direction);
void turn_back(Diagram& diagram, LayoutDirection direction);

// Reflects nodes, frames and arrows in the y axis (x = -1), the x axis (y = -1) or both.
void reflect(Diagram& diagram, Point signs);

// For each node, the room that its self-loops need on its right.
std::vector<double> loop_rooms_of(const Diagram& diagram);

}  // namespace vc::drawing
