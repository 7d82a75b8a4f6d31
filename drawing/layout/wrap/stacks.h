// Leaves of one node that would make a rank too wide hang on both sides of a trunk instead, as in
// an organisation chart. To the arrangement, which flows down, each stack is one node.
#pragma once

#include <array>

#include "drawing/layout/gaps.h"
#include "drawing/layout/parts.h"
#include "drawing/layout/wrap/columns.h"

namespace vc::drawing {

struct LeafStack {
  std::array<std::vector<std::size_t>, 2> sides;  // the leaves on the left and right, from the top

  bool operator==(const LeafStack&) const = default;
};

// Stacks of at most this many rows.
std::vector<LeafStack> stack_leaves(const Diagram& diagram, std::size_t rows);

// The stacks that familiar leaves are in, with their new siblings added.
std::vector<LeafStack> known_stacks(const Diagram& diagram);

class StackedDiagram {
 public:
  StackedDiagram(const Diagram& whole, const std::vector<LeafStack>& stacks, const Gaps& gaps);

  Diagram& diagram() { return part_.diagram; }
  [[nodiscard]] KnownColumns by_node(const KnownColumns& of_whole) const;
  // The whole, once diagram() has been arranged.
  [[nodiscard]] Diagram unstacked() const;

 private:
  struct Measures {
    double twig = 0;  // from the trunk to a leaf
    double widest = 0;
    double row = 0;
  };

  [[nodiscard]] Measures measures_of(const LeafStack& stack) const;
  void hang_leaves(Diagram& whole, const LeafStack& stack) const;

  const Diagram& whole_;
  const std::vector<LeafStack>& stacks_;
  double gap_;
  NodeGroups incident_;
  DiagramPart part_;  // the first leaf of each stack stands for it
};

}  // namespace vc::drawing
