// All that differs between the kinds of diagram. Other code tests only for a sequence, which
// has lifelines and so is a chart.
#pragma once

#include "drawing/layout/job.h"
#include "drawing/layout/layout.h"
#include "drawing/route/router.h"

namespace vc::drawing {

// Where a node lies, seen from the one whose edge leads to it.
enum class Growth : std::uint8_t { along_direction, outward, anywhere };

// Which frames an arrangement can place itself. Others are laid out apart, and are nodes to it.
enum class FrameGrasp : std::uint8_t { nested, outermost, none };

struct DiagramKind {
  // Places the nodes and frames of one part; see arrange/arrange.h.
  LayoutOutcome (*arrange)(Diagram&, const LayoutJob&);
  RouteManner routes;
  Growth growth;
  FrameGrasp frames = FrameGrasp::nested;
  bool ignores_edges = false;
  double rank_weight = 1;   // how much it matters that a new node is level with its peers
  double line_stretch = 1;  // how much longer than usual the lines of a label are
  // After an edit, draws those edges without points that are part of its pattern.
  void (*redraw)(Diagram&, const RouteOptions&) = nullptr;
  // For a kind with a colour for each branch and large letters at the root: which branch each node
  // is on, counted from 0 in the order given. Roots and lone nodes are on none.
  std::vector<std::optional<std::size_t>> (*branches)(const Diagram&) = nullptr;
};

const DiagramKind& diagram_kind(LayoutType type);

RouteOptions routing_for(const LayoutJob& job);

}  // namespace vc::drawing
