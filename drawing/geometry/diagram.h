// A drawing reduced to its geometry: what layout, routing and the quality measure work on.
// Items name each other by index. These are plain values, and the functions that take them keep
// no state, so different diagrams can be worked on from different threads.
#pragma once

#include <cstddef>
#include <optional>
#include <vector>

#include "drawing/geometry/arrow_path.h"
#include "drawing/geometry/geometry.h"
#include "drawing/model/layout_options.h"

namespace vc::drawing {

// How far outside an outline an arrow ends.
inline constexpr double kArrowGap = 6;
// The room between a frame's edge and its members.
inline constexpr double kFramePadding = 28;

struct DiagramNode {
  Figure figure{};                     // layout changes the position, never the size
  std::optional<std::size_t> frame{};  // the innermost, in Diagram::frames
  bool pinned = false;                 // lay_out leaves it where it is
  // False for what an arrow may end on but is in nobody's way: a frame that an arrow is bound to,
  // or the loose end of an arrow (a box of size zero). Layout does not move such a node, unless
  // it names a `frame`: then it stands for that frame, and takes its box.
  bool solid = true;
  // A reader knows it where it is now, so lay_out keeps it in the same order among its like.
  bool familiar = false;

  bool operator==(const DiagramNode&) const = default;
};

struct DiagramEdge {
  std::size_t from = 0;
  std::size_t to = 0;
  Size label{};      // empty if there is none
  ArrowPath path{};  // no points until it is routed
  // Texts beside the two ends, such as multiplicities; see place_end_labels.
  Size start_label{};
  Size end_label{};

  bool operator==(const DiagramEdge&) const = default;
};

struct DiagramFrame {
  Box box{};                                   // as drawn; empty until it is placed
  Size title{};                                // at the top left corner
  std::optional<std::size_t> parent{};         // the frame round it; parents form no cycle
  bool title_inside = false;                   // as in a labelled box; a real frame has it above
  std::optional<LayoutDirection> direction{};  // of its own flow, if that is not its parent's

  // Excalidraw cuts a title that is wider than its frame.
  [[nodiscard]] double least_width() const { return title.width + (title_inside ? 24 : 8); }
  // The height that the title takes, and the box with that strip and without it.
  [[nodiscard]] double title_strip() const;
  [[nodiscard]] Box with_title() const;
  [[nodiscard]] Box interior() const;
  void set_interior(const Box& interior);
  // Where the title is drawn.
  [[nodiscard]] Box title_box() const;
  bool operator==(const DiagramFrame&) const = default;
};

// Whatever else is on the canvas (free text, freehand strokes) is a pinned node without edges.
struct Diagram {
  std::vector<DiagramNode> nodes{};
  std::vector<DiagramEdge> edges{};
  std::vector<DiagramFrame> frames{};
  // Of the smallest label. A layout wraps rather than let a preview shrink it beyond reading.
  double font_size = 16;

  bool operator==(const Diagram&) const = default;
};

// Whether `inner` is `outer` or lies in it at any depth. Nothing stands for the page.
bool is_within(const Diagram& diagram, std::optional<std::size_t> inner,
               std::optional<std::size_t> outer);
// The innermost frame that both are within.
std::optional<std::size_t> common_frame(const Diagram& diagram, std::optional<std::size_t> one,
                                        std::optional<std::size_t> other);
// Every frame, each before its parent.
std::vector<std::size_t> frames_inside_out(const Diagram& diagram);

// Where the label of a routed edge is drawn.
Box label_box(const DiagramEdge& edge);
// The box round all nodes, arrows, labels, frames and titles.
Box bounds_of(const Diagram& diagram);
// Gives each node that stands for a frame that frame's box, and says which of them changed.
std::vector<bool> follow_frames(Diagram& diagram);
// Moves everything, pinned or not.
void translate(Diagram& diagram, Point by);

}  // namespace vc::drawing
