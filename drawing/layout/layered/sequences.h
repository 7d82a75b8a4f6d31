// Ways to line up the nodes of a flow. An edge that points back in the line is drawn upwards.
#pragma once

#include "drawing/layout/known_places.h"
#include "drawing/layout/layered/layer_graph.h"

namespace vc::drawing {

struct Adjacency {
  std::vector<std::vector<std::size_t>> successors;
  std::vector<std::vector<std::size_t>> predecessors;
  // The first node given. But members of frames come first in a list for the frames' sake, and give
  // way to an outsider from which the first edge leads.
  std::size_t start = 0;

  explicit Adjacency(const Diagram& diagram)
      : successors(diagram.nodes.size()), predecessors(diagram.nodes.size()) {
    for (const DiagramEdge& edge : diagram.edges) {
      if (edge.from == edge.to) continue;
      successors[edge.from].push_back(edge.to);
      predecessors[edge.to].push_back(edge.from);
    }
    if (!diagram.edges.empty() && diagram.nodes.front().frame) {
      const std::size_t source = diagram.edges.front().from;
      const auto home = diagram.nodes[source].frame;
      if (home != diagram.nodes.front().frame &&
          is_within(diagram, diagram.nodes.front().frame, home))
        start = source;
    }
  }
};

// Only edges that loop back in a depth-first walk point backwards. That is how the author of a
// flow reads it.
BlockOrder sequence_by_walk(const Adjacency& graph);

// The order given, but with each node after its predecessors wherever no cycle prevents that.
BlockOrder sequence_as_given(const Adjacency& graph);

// The greedy sequence of Eades, Lin and Smyth, which keeps a tangle of cycles shallow.
BlockOrder sequence_by_degree(const Adjacency& graph);

// Row by row, and within a row as in `natural`. A node in no row comes after its predecessors.
BlockOrder sequence_as_known(const Adjacency& graph, const KnownRows& rows, BlockOrder natural);

std::ptrdiff_t count_backward_edges(const Diagram& diagram, const BlockOrder& sequence);

}  // namespace vc::drawing
