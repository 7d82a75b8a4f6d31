// A drawing reduced to its geometry: what layout, routing and the quality measure work on.
// Items name each other by index. These are plain values, and the functions that take them keep
// no state, so different diagrams can be worked on from different threads.
#pragma once

#include <cstddef>
#include <optional>
#include <vector>

#include "drawing/geometry/arrow_path.h"
#include "drawing/geometry/geometry.h"

namespace vc::drawing {

// How far outside an outline an arrow ends.
inline constexpr double kArrowGap = 6;
// The room between a frame's edge and its members.
inline constexpr double kFramePadding = 28;

struct DiagramNode {
  Figure figure{};                     // layout changes the position, never the size
  std::optional<std::size_t> frame{};  // index into Diagram::frames
  bool pinned = false;                 // lay_out leaves it where it is
  // False for what an arrow may end on but is in nobody's way: a frame that an arrow is bound to,
  // or the loose end of an arrow (a box of size zero). Layout does not move such a node, unless
  // it names a `frame`: then it stands for that frame, and takes its box.
  bool solid = true;

  bool operator==(const DiagramNode&) const = default;
};

struct DiagramEdge {
  std::size_t from = 0;
  std::size_t to = 0;
  Size label{};      // empty if there is none
  ArrowPath path{};  // no points until it is routed

  bool operator==(const DiagramEdge&) const = default;
};

struct DiagramFrame {
  Box box{};     // empty until it is placed
  Size title{};  // drawn above the top left corner

  // Excalidraw cuts a title that is wider than its frame.
  [[nodiscard]] double least_width() const { return title.width + 8; }
  // The height that the title takes, and the box with that strip on top.
  [[nodiscard]] double title_strip() const;
  [[nodiscard]] Box with_title() const;
  bool operator==(const DiagramFrame&) const = default;
};

// Whatever else is on the canvas (free text, freehand strokes) is a pinned node without edges.
struct Diagram {
  std::vector<DiagramNode> nodes{};
  std::vector<DiagramEdge> edges{};
  std::vector<DiagramFrame> frames{};

  bool operator==(const Diagram&) const = default;
};

// Where the label of a routed edge is drawn.
Box label_box(const DiagramEdge& edge);
// The box round all nodes, arrows, labels, frames and titles.
Box bounds_of(const Diagram& diagram);
// Gives each node that stands for a frame that frame's box, and says which of them changed.
std::vector<bool> follow_frames(Diagram& diagram);
// Moves everything, pinned or not.
void translate(Diagram& diagram, Point by);

}  // namespace vc::drawing
