// What makes a diagram hard to read. The first five measures are those of tests/judge.
#pragma once

#include <cstddef>
#include <utility>
#include <vector>

#include "drawing/geometry/diagram.h"

namespace vc::drawing {

using IndexPairs = std::vector<std::pair<std::size_t, std::size_t>>;

// Each list is sorted. A shape that wholly holds another is a zone, in which shapes, labels and
// the arrows that end there may lie.
struct LayoutFaults {
  IndexPairs overlaps{};                  // node, node
  IndexPairs arrows_through_shapes{};     // edge, node
  IndexPairs labels_on_shapes{};          // edge, node
  IndexPairs labels_on_labels{};          // edge, edge
  std::vector<std::size_t> loose_ends{};  // edges that end inside their shape or far from it
  IndexPairs frame_overlaps{};  // frame, frame: strangers that meet, or one out of its parent
  IndexPairs misframed{};  // node, frame: a member that sticks out, or a stranger that reaches in
  // edge, frame: a labelled box is a shape to an arrow that has no end in it
  IndexPairs arrows_through_frames{};

  [[nodiscard]] bool none() const { return *this == LayoutFaults{}; }
  bool operator==(const LayoutFaults&) const = default;
};

LayoutFaults find_layout_faults(const Diagram& diagram);

// The number of pairs of arrows that cross. Arrows that join or share a run do not.
std::size_t count_crossings(const Diagram& diagram);

}  // namespace vc::drawing
