#include <map>

#include "drawing/layout/known_places.h"
#include "drawing/layout/layered/sequences.h"
#include "drawing/layout/layered/spacing_problem.h"
#include "drawing/layout/parts.h"

namespace vc::drawing {
namespace {

// The variable for a frame's first rank. The next is for its last.
std::size_t first_rank_of(const Diagram& diagram, std::size_t frame) {
  return diagram.nodes.size() + 1 + (2 * frame);
}

// Keeps each frame to few ranks, and a frame that only feeds another wholly before it.
void add_frame_wishes(const Diagram& diagram, SpacingProblem& problem,
                      SpacingProblem::Amount edge_weight) {
  const auto top = [&](std::size_t frame) { return first_rank_of(diagram, frame); };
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

// Siblings share a rank, however many edges would draw one of them down. It is the one after their
// parent's, unless they are in another frame, which may have to lie further on.
void add_sibling_wishes(const Diagram& diagram, const std::vector<std::size_t>& place,
                        SpacingProblem& problem, SpacingProblem::Amount edge_weight) {
  std::vector<SpacingProblem::Amount> arrivals(place.size());
  std::vector<SpacingProblem::Amount> departures(place.size());
  const auto is_forward = [&](const DiagramEdge& edge) {
    return place[edge.from] < place[edge.to];
  };
  for (const DiagramEdge& edge : diagram.edges) {
    if (!is_forward(edge)) continue;
    ++departures[edge.from];
    ++arrivals[edge.to];
  }
  std::map<std::pair<std::size_t, std::optional<std::size_t>>, std::size_t> eldest;
  for (const DiagramEdge& edge : diagram.edges) {
    if (!is_forward(edge) || arrivals[edge.to] > 1 || departures[edge.from] == 1) continue;
    const std::optional<std::size_t> frame = diagram.nodes[edge.to].frame;
    if (frame == diagram.nodes[edge.from].frame) {
      problem.prefer_at_most(edge.from, edge.to, 1, edge_weight * departures[edge.to]);
    } else {
      const std::size_t other = eldest.try_emplace({edge.from, frame}, edge.to).first->second;
      problem.prefer_exactly(other, edge.to, 0,
                             edge_weight * std::max(departures[other], departures[edge.to]));
    }
  }
}

// `first` is the variable of the first row.
void add_known_rows(const KnownRows& rows, SpacingProblem& problem, std::size_t first,
                    SpacingProblem::Amount weight) {
  for (std::size_t node = 0; node < rows.of_node.size(); ++node) {
    if (rows.of_node[node]) problem.prefer_exactly(first + *rows.of_node[node], node, 0, weight);
  }
  for (std::size_t row = 1; row < rows.sizes.size(); ++row) {
    problem.require(first + row - 1, first + row, rows.is_exact ? 1 : 0);
  }
}

// A frame that grows takes new ranks, rather than push aside what stood before it or after it.
void keep_frames_clear(const Diagram& diagram, const KnownRows& rows, SpacingProblem& problem,
                       SpacingProblem::Amount weight) {
  const NodeGroups contents = frame_contents(diagram);
  for (std::size_t frame = 0; frame < contents.size() && !rows.sizes.empty(); ++frame) {
    std::optional<Box> known;
    bool grows = false;
    for (const std::size_t node : contents[frame]) {
      if (rows.of_node[node]) include(known, diagram.nodes[node].figure.box);
      grows = grows || !rows.of_node[node];
    }
    for (std::size_t node = 0; known && grows && node < diagram.nodes.size(); ++node) {
      const Box& box = diagram.nodes[node].figure.box;
      if (!rows.of_node[node] || box.right() < known->x || box.x > known->right()) continue;
      const std::size_t first = first_rank_of(diagram, frame);
      if (box.y > known->bottom()) problem.prefer_at_least(first + 1, node, 1, weight);
      if (box.bottom() < known->y) problem.prefer_at_least(node, first, 1, weight);
    }
  }
}

std::vector<std::size_t> ranks_for(const Diagram& diagram, const BlockOrder& sequence,
                                   const KnownRows& known = {},
                                   const std::vector<RankWish>& wishes = {},
                                   int crossing_worth = 0) {
  const std::size_t count = diagram.nodes.size();
  const std::vector<std::size_t> place = places_in(sequence);
  const std::size_t first_row = count + 1 + (2 * diagram.frames.size());
  SpacingProblem problem(first_row + known.sizes.size());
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
  add_sibling_wishes(diagram, place, problem, edge_weight);
  add_frame_wishes(diagram, problem, edge_weight);
  for (const RankWish& wish : wishes) {
    problem.prefer_at_least(wish.upper, wish.lower, wish.least,
                            edge_weight * wish.crossings * crossing_worth);
  }
  add_known_rows(known, problem, first_row, 8 * edge_weight * (std::ssize(diagram.edges) + 1));
  keep_frames_clear(diagram, known, problem, edge_weight * std::ssize(diagram.edges));
  const std::vector<SpacingProblem::Amount> solution = problem.solve();
  std::vector<std::size_t> ranks(solution.begin(),
                                 solution.begin() + static_cast<std::ptrdiff_t>(count));
  // No rank is left empty.
  std::vector<std::size_t> used = ranks;
  std::ranges::sort(used);
  used.erase(std::unique(used.begin(), used.end()), used.end());
  for (std::size_t& rank : ranks) {
    rank = static_cast<std::size_t>(std::ranges::lower_bound(used, rank) - used.begin());
  }
  return ranks;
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

// A node that was dragged against the flow, and could follow it again by itself, has no row.
void forget_strays(const Adjacency& graph, KnownRows& rows) {
  for (std::size_t node = 0; node < rows.of_node.size(); ++node) {
    const std::optional<std::size_t> row = rows.of_node[node];
    if (!row) continue;
    std::optional<std::size_t> after;
    std::size_t before = kNoIndex;
    for (const std::size_t other : graph.predecessors[node])
      after = std::max(after, rows.of_node[other]);
    for (const std::size_t other : graph.successors[node]) {
      before = std::min(before, rows.of_node[other].value_or(kNoIndex));
    }
    const bool is_astray = after >= row || before <= row;
    if (is_astray && after < before && rows.sizes[*row] == 1) rows.of_node[node].reset();
  }
}

// Nothing if the familiar nodes do not show a flow in this direction.
std::optional<std::vector<std::size_t>> known_ranks(const Diagram& diagram, const Adjacency& graph,
                                                    const BlockOrder& natural) {
  if (!has_familiar_nodes(diagram)) return std::nullopt;
  KnownRows rows = known_rows(diagram);
  forget_strays(graph, rows);
  const auto goes_nowhere = [&](const DiagramEdge& edge) {
    return edge.from != edge.to && rows.of_node[edge.to] &&
           rows.of_node[edge.from] >= rows.of_node[edge.to];
  };
  const std::ptrdiff_t surplus =
      std::ranges::count_if(diagram.edges, goes_nowhere) - count_backward_edges(diagram, natural);
  if (5 * surplus > std::ssize(diagram.edges)) return std::nullopt;
  return ranks_for(diagram, sequence_as_known(graph, rows, natural), rows);
}

}  // namespace

std::vector<std::size_t> rank_again(const Diagram& diagram, const std::vector<std::size_t>& ranks,
                                    const std::vector<RankWish>& wishes, int crossing_worth) {
  BlockOrder sequence = indices_below(ranks.size());
  std::ranges::stable_sort(sequence, {}, [&](std::size_t node) { return ranks[node]; });
  return ranks_for(diagram, sequence, {}, wishes, crossing_worth);
}

std::vector<std::size_t> rank_nodes(const Diagram& diagram) {
  const Adjacency graph(diagram);
  const auto backward_edges = [&](const BlockOrder& sequence) {
    return count_backward_edges(diagram, sequence);
  };
  const BlockOrder natural =
      std::ranges::min({sequence_by_walk(graph), sequence_as_given(graph)}, {}, backward_edges);
  if (auto known = known_ranks(diagram, graph, natural)) return std::move(*known);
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
