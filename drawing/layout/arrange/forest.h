// The hierarchy in a graph: the edges that trees and mind maps are drawn along.
#pragma once

#include <cstddef>
#include <optional>
#include <vector>

#include "drawing/layout/parts.h"

namespace vc::drawing {

struct Forest {
  std::vector<std::size_t> roots;
  NodeGroups children;                                  // by node, in the order of their edges
  std::vector<std::optional<std::size_t>> parent_edge;  // by node
  std::vector<std::size_t> top_down;                    // every node, after its parent
};

enum class Rooting : std::uint8_t {
  every_source,  // a node that nothing points to is a root
  one_per_part,  // one root for all that is connected, whichever way the arrows point
};

// Where all arrows converge on one node, as in "reports to", that node is the root.
Forest span_forest(const Diagram& diagram, Rooting rooting);

}  // namespace vc::drawing
