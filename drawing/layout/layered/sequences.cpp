#include "drawing/layout/layered/sequences.h"

#include <set>

namespace vc::drawing {

BlockOrder sequence_by_walk(const Adjacency& graph) {
  const std::size_t count = graph.successors.size();
  BlockOrder finished;
  std::vector<bool> seen(count);
  // The start is taken first, even if something loops back to it.
  for (const bool any_node : {false, true}) {
    for (std::size_t turn = 0; turn <= count; ++turn) {
      const std::size_t start = turn == 0 ? graph.start : turn - 1;
      if (seen[start] || (!any_node && turn > 0 && !graph.predecessors[start].empty())) continue;
      seen[start] = true;
      std::vector<std::pair<std::size_t, std::size_t>> stack{{start, 0}};
      while (!stack.empty()) {
        auto& [node, taken] = stack.back();
        if (taken == graph.successors[node].size()) {
          finished.push_back(node);
          stack.pop_back();
        } else if (const std::size_t next = graph.successors[node][taken++]; !seen[next]) {
          seen[next] = true;
          stack.emplace_back(next, 0);
        }
      }
    }
  }
  std::ranges::reverse(finished);
  return finished;
}

BlockOrder sequence_as_given(const Adjacency& graph) {
  const std::size_t count = graph.successors.size();
  std::vector<std::size_t> awaited(count);
  std::set<std::pair<bool, std::size_t>> waiting;
  for (std::size_t node = 0; node < count; ++node) {
    awaited[node] = graph.predecessors[node].size();
    waiting.emplace(awaited[node] > 0, node);
  }
  BlockOrder sequence;
  while (!waiting.empty()) {
    const std::size_t node = sequence.emplace_back(waiting.extract(waiting.begin()).value().second);
    for (const std::size_t next : graph.successors[node]) {
      if (--awaited[next] == 0 && waiting.erase({true, next}) > 0) waiting.emplace(false, next);
    }
  }
  return sequence;
}

std::ptrdiff_t count_backward_edges(const Diagram& diagram, const BlockOrder& sequence) {
  const std::vector<std::size_t> place = places_in(sequence);
  return std::ranges::count_if(
      diagram.edges, [&](const DiagramEdge& edge) { return place[edge.from] > place[edge.to]; });
}

BlockOrder sequence_by_degree(const Adjacency& graph) {
  const std::size_t count = graph.successors.size();
  std::vector<std::ptrdiff_t> in(count);
  std::vector<std::ptrdiff_t> out(count);
  const auto key = [&](std::size_t node) {
    const bool is_free = in[node] == 0 || out[node] == 0;
    return std::pair{is_free ? std::numeric_limits<std::ptrdiff_t>::min() : in[node] - out[node],
                     node};
  };
  std::set<std::pair<std::ptrdiff_t, std::size_t>> waiting;
  for (std::size_t node = 0; node < count; ++node) {
    in[node] = std::ssize(graph.predecessors[node]);
    out[node] = std::ssize(graph.successors[node]);
    waiting.insert(key(node));
  }
  const auto lessen = [&](std::vector<std::ptrdiff_t>& degree, std::size_t node) {
    if (waiting.erase(key(node)) == 0) return;
    --degree[node];
    waiting.insert(key(node));
  };
  BlockOrder front;
  BlockOrder back;
  while (!waiting.empty()) {
    const std::size_t node = waiting.extract(waiting.begin()).value().second;
    (out[node] == 0 ? back : front).push_back(node);
    for (const std::size_t next : graph.successors[node]) lessen(in, next);
    for (const std::size_t previous : graph.predecessors[node]) lessen(out, previous);
  }
  front.insert(front.end(), back.rbegin(), back.rend());
  return front;
}

BlockOrder sequence_as_known(const Adjacency& graph, const KnownRows& rows, BlockOrder natural) {
  // Row r is step 2r, which leaves a step after it. What follows nothing known comes first.
  std::vector<std::optional<std::size_t>> steps(natural.size());
  for (const std::size_t node : natural) {
    if (rows.of_node[node]) steps[node] = 2 * *rows.of_node[node];
  }
  for (const std::size_t node : natural) {
    if (rows.of_node[node]) continue;
    for (const std::size_t before : graph.predecessors[node]) {
      if (steps[before])
        steps[node] =
            std::max(steps[node].value_or(0), *steps[before] + (rows.of_node[before] ? 1 : 0));
    }
  }
  std::ranges::stable_sort(natural, {}, [&](std::size_t node) { return steps[node]; });
  return natural;
}

}  // namespace vc::drawing
