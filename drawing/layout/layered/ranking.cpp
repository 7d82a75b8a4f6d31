#include <map>
#include <set>

#include "drawing/layout/layered/layer_graph.h"
#include "drawing/layout/layered/spacing_problem.h"
#include "drawing/layout/parts.h"

namespace vc::drawing {
namespace {

struct Adjacency {
  std::vector<std::vector<std::size_t>> successors;
  std::vector<std::vector<std::size_t>> predecessors;

  explicit Adjacency(const Diagram& diagram)
      : successors(diagram.nodes.size()), predecessors(diagram.nodes.size()) {
    for (const DiagramEdge& edge : diagram.edges) {
      if (edge.from == edge.to) continue;
      successors[edge.from].push_back(edge.to);
      predecessors[edge.to].push_back(edge.from);
    }
  }
};

// A sequence in which only edges that loop back in a depth-first walk point backwards. That is
// how the author of a flow reads it.
BlockOrder sequence_by_walk(const Adjacency& graph) {
  const std::size_t count = graph.successors.size();
  BlockOrder finished;
  std::vector<bool> seen(count);
  // The first node given is taken for the start, even if something loops back to it.
  for (const bool any_node : {false, true}) {
    for (std::size_t start = 0; start < count; ++start) {
      if (seen[start] || (!any_node && start > 0 && !graph.predecessors[start].empty())) continue;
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

// The order given, but with each node after its predecessors wherever no cycle prevents that.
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

// The greedy sequence of Eades, Lin and Smyth, which keeps a tangle of cycles shallow.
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

// Keeps each frame to few ranks, and a frame that only feeds another wholly before it.
void add_frame_wishes(const Diagram& diagram, SpacingProblem& problem,
                      SpacingProblem::Amount edge_weight) {
  const auto top = [&](std::size_t frame) { return diagram.nodes.size() + 1 + (2 * frame); };
  for (std::size_t node = 0; node < diagram.nodes.size(); ++node) {
    if (const std::optional<std::size_t> frame = diagram.nodes[node].frame) {
      problem.require(top(*frame), node, 0);
      problem.require(node, top(*frame) + 1, 0);
    }
  }
  for (std::size_t frame = 0; frame < diagram.frames.size(); ++frame) {
    problem.prefer_at_most(top(frame), top(frame) + 1, 0, edge_weight * 3 / 2);
    if (const std::optional<std::size_t> parent = diagram.frames[frame].parent) {
      problem.require(top(*parent), top(frame), 0);
      problem.require(top(frame) + 1, top(*parent) + 1, 0);
    }
  }
  std::map<std::pair<std::size_t, std::size_t>, SpacingProblem::Amount> feeds;
  for (const DiagramEdge& edge : diagram.edges) {
    const auto common =
        common_frame(diagram, diagram.nodes[edge.from].frame, diagram.nodes[edge.to].frame);
    const auto from = outermost_frame(diagram, diagram.nodes[edge.from].frame, common);
    const auto to = outermost_frame(diagram, diagram.nodes[edge.to].frame, common);
    if (from && to) ++feeds[{*from, *to}];
  }
  for (const auto& [frames, edges] : feeds) {
    const auto [from, to] = frames;
    if (!feeds.contains({to, from})) {
      problem.prefer_at_least(top(from) + 1, top(to), 1, edge_weight * (edges + 6) / 3);
    }
  }
}

std::vector<std::size_t> ranks_for(const Diagram& diagram, const BlockOrder& sequence) {
  const std::size_t count = diagram.nodes.size();
  const std::vector<std::size_t> place = places_in(sequence);
  SpacingProblem problem(count + 1 + (2 * diagram.frames.size()));
  // A pull towards the top, too weak to lengthen any edge, settles ties.
  const auto edge_weight = static_cast<SpacingProblem::Amount>(4 * count);
  const std::size_t ceiling = count;
  for (std::size_t node = 0; node < count; ++node) {
    problem.require(ceiling, node, 0);
    problem.prefer_at_most(ceiling, node, 0, 1);
  }
  for (const DiagramEdge& edge : diagram.edges) {
    const bool forward = place[edge.from] < place[edge.to];
    const std::size_t upper = forward ? edge.from : edge.to;
    const std::size_t lower = forward ? edge.to : edge.from;
    problem.require(upper, lower, 1);
    // Edges that loop back, or leave one frame for another, may be long.
    const std::optional<std::size_t> from = diagram.nodes[edge.from].frame;
    const std::optional<std::size_t> to = diagram.nodes[edge.to].frame;
    problem.prefer_at_most(upper, lower, 1,
                           edge_weight / (from && to && from != to ? 4
                                          : forward                ? 1
                                                                   : 2));
  }
  add_frame_wishes(diagram, problem, edge_weight);
  const std::vector<SpacingProblem::Amount> solution = problem.solve();
  return {solution.begin(), solution.begin() + static_cast<std::ptrdiff_t>(count)};
}

std::size_t total_edge_span(const Diagram& diagram, const std::vector<std::size_t>& ranks) {
  std::size_t total = 0;
  for (const DiagramEdge& edge : diagram.edges) {
    const auto [upper, lower] = std::minmax(ranks[edge.from], ranks[edge.to]);
    total += lower - upper;
  }
  return total;
}

// Members without edges fill up their frame's shortest ranks, rather than make one long row.
void spread_idle_members(const Diagram& diagram, const Adjacency& graph,
                         std::vector<std::size_t>& ranks) {
  for (const std::vector<std::size_t>& members : frame_members(diagram)) {
    std::map<std::size_t, std::size_t> load;
    std::vector<std::size_t> idle;
    for (const std::size_t node : members) {
      const bool is_idle = graph.successors[node].empty() && graph.predecessors[node].empty();
      load[ranks[node]] += is_idle ? 0 : 1;
      if (is_idle) idle.push_back(node);
    }
    while (idle.size() > 2 && (load.size() + 1) * (load.size() + 1) <= members.size()) {
      // What followed the frame still does.
      const std::size_t last = load.rbegin()->first;
      for (std::size_t& rank : ranks) rank += rank > last ? 1 : 0;
      load.emplace(last + 1, 0);
    }
    for (const std::size_t node : idle) {
      const auto lightest =
          std::ranges::min_element(load, {}, [](auto rank) { return rank.second; });
      ranks[node] = lightest->first;
      ++lightest->second;
    }
  }
}

}  // namespace

std::vector<std::size_t> rank_nodes(const Diagram& diagram) {
  const Adjacency graph(diagram);
  const auto backward_edges = [&](const BlockOrder& sequence) {
    return count_backward_edges(diagram, sequence);
  };
  const BlockOrder natural =
      std::ranges::min({sequence_by_walk(graph), sequence_as_given(graph)}, {}, backward_edges);
  std::vector<std::size_t> ranks = ranks_for(diagram, natural);
  constexpr std::size_t kLargestReadAsGiven = 15;
  if (ranks.size() > kLargestReadAsGiven && backward_edges(natural) > 0) {
    std::vector<std::size_t> other = ranks_for(diagram, sequence_by_degree(graph));
    if (3 * total_edge_span(diagram, other) < 2 * total_edge_span(diagram, ranks)) {
      ranks = std::move(other);
    }
  }
  spread_idle_members(diagram, graph, ranks);
  return ranks;
}

}  // namespace vc::drawing
