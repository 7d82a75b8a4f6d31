// What an arrangement reads from the places of familiar nodes.
#pragma once

#include <cstddef>
#include <optional>
#include <vector>

#include "drawing/geometry/diagram.h"

namespace vc::drawing {

inline bool has_familiar_nodes(const Diagram& diagram) {
  return std::ranges::any_of(diagram.nodes, &DiagramNode::familiar);
}

// Whether two things that were `before` apart along an axis are seen in another order now. Those
// that were nearly in line may be so exactly.
inline bool is_reordered(double before, double after) {
  constexpr double kInLine = 1.5;
  constexpr double kNearlyInLine = 40;
  if (std::abs(after) <= kInLine) return std::abs(before) > kNearlyInLine;
  return std::abs(before) <= kInLine || (before < 0) != (after < 0);
}

// The rows, or the columns, in which the familiar nodes stand.
struct KnownRows {
  std::vector<std::optional<std::size_t>> of_node;
  std::vector<std::size_t> sizes;  // by row
  bool is_exact = true;            // lined up as by a layout, and not roughly as by hand
};

// `axis` is the coordinate that grows from one row to the next.
KnownRows known_rows(const Diagram& diagram, double Point::* axis = &Point::y);

// Sorts the familiar ones among the nodes along an axis. The others keep their places in the list.
void sort_as_known(const Diagram& diagram, std::vector<std::size_t>& nodes, double Point::* axis);

// Where a layout leaves the corner of a box. A half goes up on both sides of 0, so that it does not
// matter whether the box is moved before or after.
inline Point pixel_corner(const Box& box) {
  return {std::floor(box.x + 0.5), std::floor(box.y + 0.5)};
}

// The way that most familiar nodes would go back to where they were; nothing if there are none.
std::optional<Point> way_back(const Diagram& before, const Diagram& after);

}  // namespace vc::drawing
