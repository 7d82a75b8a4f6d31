#include "drawing/layout/layered/layer_graph.h"

#include <tuple>
#include <utility>

namespace vc::drawing {
namespace {

using BlockKind = LayerBlock::Kind;

std::size_t add_layer_link(LayerGraph& graph, const LayerLink& link) {
  graph.links.push_back(link);
  return graph.links.size() - 1;
}

// Rebuilds each block's lists of links.
void list_links(LayerGraph& graph) {
  for (LayerBlock& block : graph.blocks) {
    block.above.clear();
    block.below.clear();
  }
  for (const LayerChain& chain : graph.chains) {
    for (const std::size_t link : chain.links) {
      graph.blocks[graph.links[link].upper].below.push_back(link);
      graph.blocks[graph.links[link].lower].above.push_back(link);
    }
  }
}

void add_frames(LayerGraph& graph, const Diagram& diagram) {
  for (const DiagramFrame& frame : diagram.frames) {
    const std::size_t index = graph.frames.size();
    const std::size_t parent = frame.parent.value_or(kNoIndex);
    graph.frames.push_back({.parent = parent, .is_box = frame.title_inside});
    graph.blocks.push_back({BlockKind::left_wall, index, 0, 0, parent});
    graph.blocks.push_back({BlockKind::right_wall, index, 0, 0, parent});
  }
  fit_walls(graph);
  std::vector<std::size_t> order = frames_inside_out(diagram);
  std::size_t outermost = 0;
  for (const std::size_t index : order) {
    LayerFrame& frame = graph.frames[index];
    std::size_t& taken = frame.parent == kNoIndex ? outermost : graph.frames[frame.parent].count;
    frame.first = std::exchange(taken, taken + frame.count);
  }
  std::ranges::reverse(order);
  for (const std::size_t index : order) {
    LayerFrame& frame = graph.frames[index];
    if (frame.parent != kNoIndex) frame.first += graph.frames[frame.parent].first;
  }
}

void add_chain(LayerGraph& graph, const DiagramEdge& edge) {
  const std::size_t index = graph.chains.size();
  LayerChain& chain = graph.chains.emplace_back();
  chain.reversed = graph.blocks[edge.from].top > graph.blocks[edge.to].top;
  chain.upper = chain.reversed ? edge.to : edge.from;
  chain.lower = chain.reversed ? edge.from : edge.to;
  if (edge.from == edge.to) return;
  const LayerBlock& upper = graph.blocks[chain.upper];
  const LayerBlock& lower = graph.blocks[chain.lower];
  chain.is_long = lower.top > upper.top + 1;
  if (!chain.is_long) {
    chain.links = {add_layer_link(graph, {chain.upper, chain.lower, index})};
    return;
  }
  const std::size_t lane = graph.blocks.size();
  std::size_t home = upper.home;
  while (!graph.is_within(lower.home, home)) home = graph.frames[home].parent;
  graph.blocks.push_back({BlockKind::lane, index, upper.top + 1, lower.top - 1, home});
  chain.links = {add_layer_link(graph, {chain.upper, lane, index}),
                 add_layer_link(graph, {lane, chain.lower, index})};
}

// For each rank, nothing if no label row follows it. Otherwise positive if that row should be
// ordered like the rank below, as suits labels on edges that fan out.
std::vector<std::optional<int>> label_row_votes(const LayerGraph& graph, const Diagram& diagram) {
  std::vector<std::optional<int>> votes(graph.row_count);
  for (std::size_t edge = 0; edge < graph.chains.size(); ++edge) {
    const LayerChain& chain = graph.chains[edge];
    if (chain.links.size() != 1 || diagram.edges[edge].label.empty()) continue;
    const bool fans_out =
        graph.blocks[chain.upper].below.size() >= graph.blocks[chain.lower].above.size();
    std::optional<int>& vote = votes[graph.blocks[chain.upper].top];
    vote = vote.value_or(0) + (fans_out ? 1 : -1);
  }
  return votes;
}

void renumber_rows(LayerGraph& graph, const std::vector<std::optional<int>>& votes) {
  std::vector<std::size_t> row_of_rank;
  graph.is_label_row.clear();
  for (const std::optional<int>& vote : votes) {
    row_of_rank.push_back(graph.is_label_row.size());
    graph.is_label_row.push_back(false);
    if (vote) graph.is_label_row.push_back(true);
  }
  graph.row_count = graph.is_label_row.size();
  for (LayerBlock& block : graph.blocks) {
    block.top = row_of_rank[block.top];
    block.bottom = row_of_rank[block.bottom];
  }
}

// Near a decision, so that the answer stands by the question; otherwise in the middle.
void choose_label_place(LayerGraph& graph, const Diagram& diagram, std::size_t edge) {
  LayerChain& chain = graph.chains[edge];
  if (chain.links.empty() || diagram.edges[edge].label.empty()) return;
  const std::size_t first = graph.blocks[chain.upper].top + 1;
  const std::size_t last = graph.blocks[chain.lower].top - 1;
  chain.label_row = (first + last) / 2;
  if (diagram.nodes[diagram.edges[edge].from].figure.form == Form::diamond) {
    chain.label_row = chain.reversed ? last : first;
  }
  for (const std::size_t link : chain.links) {
    const std::size_t block = graph.links[link].lower;
    if (graph.blocks[block].top <= chain.label_row) chain.label_block = block;
  }
}

void sort_links(LayerGraph& graph) {
  const std::vector<std::size_t> place = places_in(graph.order);
  for (LayerBlock& block : graph.blocks) {
    std::ranges::stable_sort(block.above, {},
                             [&](std::size_t link) { return place[graph.links[link].upper]; });
    std::ranges::stable_sort(block.below, {},
                             [&](std::size_t link) { return place[graph.links[link].lower]; });
  }
}

}  // namespace

BlockRows LayerGraph::rows(const BlockOrder& by) const {
  BlockRows result(row_count);
  for (const std::size_t block : by) {
    for (std::size_t row = blocks[block].top; row <= blocks[block].bottom; ++row) {
      result[row].push_back(block);
    }
  }
  return result;
}

std::vector<std::size_t> places_in(const BlockOrder& order) {
  std::vector<std::size_t> places(order.size());
  for (std::size_t place = 0; place < order.size(); ++place) places[order[place]] = place;
  return places;
}

void fit_walls(LayerGraph& graph) {
  std::vector<std::pair<std::size_t, std::size_t>> spans(graph.frames.size(), {graph.row_count, 0});
  for (std::size_t index = 0; index < graph.node_count; ++index) {
    const LayerBlock& node = graph.blocks[index];
    for (std::size_t frame = node.home; frame != kNoIndex; frame = graph.frames[frame].parent) {
      spans[frame] = {std::min(spans[frame].first, node.top),
                      std::max(spans[frame].second, node.top)};
    }
  }
  for (std::size_t frame = 0; frame < spans.size(); ++frame) {
    for (const std::size_t wall : {graph.left_wall(frame), graph.right_wall(frame)}) {
      std::tie(graph.blocks[wall].top, graph.blocks[wall].bottom) = spans[frame];
    }
  }
}

LayerGraph build_layers(const Diagram& diagram, const std::vector<std::size_t>& ranks) {
  LayerGraph graph;
  graph.node_count = diagram.nodes.size();
  graph.row_count = std::ranges::max(ranks) + 1;
  for (std::size_t node = 0; node < graph.node_count; ++node) {
    const std::size_t frame = diagram.nodes[node].frame.value_or(kNoIndex);
    graph.blocks.push_back({BlockKind::node, node, ranks[node], ranks[node], frame});
  }
  add_frames(graph, diagram);
  for (const DiagramEdge& edge : diagram.edges) add_chain(graph, edge);
  list_links(graph);
  return graph;
}

void add_label_rows(LayerGraph& graph, const Diagram& diagram) {
  const std::vector<std::optional<int>> votes = label_row_votes(graph, diagram);
  const std::vector<std::size_t> place = places_in(graph.order);
  // A new lane stands just before its lower block or just after its upper one, so the new row
  // repeats the order of a neighbouring rank.
  std::vector<std::tuple<std::size_t, int, std::size_t, std::size_t>> keys;
  std::vector<std::optional<int>> vote_below;
  for (std::size_t block = 0; block < graph.blocks.size(); ++block) {
    keys.emplace_back(place[block], 0, 0, block);
    vote_below.push_back(votes[graph.blocks[block].bottom]);
  }
  renumber_rows(graph, votes);
  for (LayerChain& chain : graph.chains) {
    for (const std::size_t index : std::exchange(chain.links, {})) {
      chain.links.push_back(index);
      const LayerLink link = graph.links[index];
      if (!vote_below[link.upper]) continue;
      const std::size_t lane = graph.blocks.size();
      const std::size_t row = graph.blocks[link.upper].bottom + 1;
      graph.blocks.push_back({BlockKind::lane, link.edge, row, row});
      graph.links[index].lower = lane;
      chain.links.push_back(add_layer_link(graph, {lane, link.lower, link.edge}));
      if (*vote_below[link.upper] > 0) {
        keys.emplace_back(place[link.lower], -1, place[link.upper], lane);
      } else {
        keys.emplace_back(place[link.upper], 1, place[link.lower], lane);
      }
    }
  }
  std::ranges::sort(keys);
  graph.order.clear();
  for (const auto& key : keys) graph.order.push_back(std::get<3>(key));
  list_links(graph);
  sort_links(graph);
  for (std::size_t edge = 0; edge < graph.chains.size(); ++edge) {
    choose_label_place(graph, diagram, edge);
  }
}

}  // namespace vc::drawing
