#include "drawing/layout/layered/stagger.h"

#include <utility>

namespace vc::drawing {
namespace {

struct RowSplit {
  std::size_t first = 0;
  std::size_t last = 0;
};

std::vector<RowSplit> split_rows(const LayerGraph& graph, const Diagram& diagram, double widest,
                                 double gap) {
  std::vector<double> needs(graph.row_count);
  std::vector<std::size_t> counts(graph.row_count);
  for (std::size_t node = 0; node < graph.node_count; ++node) {
    needs[graph.blocks[node].top] += diagram.nodes[node].figure.box.width + gap;
    ++counts[graph.blocks[node].top];
  }
  std::vector<RowSplit> splits;
  for (std::size_t row = 0, next = 0; row < graph.row_count; ++row) {
    const auto more = std::min(static_cast<std::size_t>(needs[row] / widest), counts[row] / 3);
    splits.push_back({next, next + more});
    next += more + 1;
  }
  return splits;
}

// Leads each of a node's links on one side past these rows, on a lane of its own.
void add_lanes_past(LayerGraph& graph, std::size_t node, bool below, RowSplit rows,
                    BlockOrder& order) {
  for (const std::size_t index :
       below ? std::vector(graph.blocks[node].below) : std::vector(graph.blocks[node].above)) {
    const std::size_t lane = order.emplace_back(graph.blocks.size());
    const std::size_t added = graph.links.size();
    const LayerLink link = graph.links[index];
    graph.blocks.push_back({LayerBlock::Kind::lane, link.edge, rows.first, rows.last});
    std::vector<std::size_t>& links = graph.chains[link.edge].links;
    // The link that is there keeps its far end, so the lists of other blocks stay right.
    (below ? graph.links[index].upper : graph.links[index].lower) = lane;
    graph.links.push_back({below ? node : lane, below ? lane : node, link.edge});
    links.insert(below ? links.begin() : links.end(), added);
    graph.blocks[lane].above = {below ? added : index};
    graph.blocks[lane].below = {below ? index : added};
    std::ranges::replace(below ? graph.blocks[node].below : graph.blocks[node].above, index, added);
  }
}

}  // namespace

void stagger_rows(LayerGraph& graph, const Diagram& diagram, double widest, double gap) {
  const std::vector<RowSplit> splits = split_rows(graph, diagram, widest, gap);
  if (splits.back().last + 1 == graph.row_count) return;
  std::vector<bool> is_label_row(splits.back().last + 1);
  for (std::size_t row = 0; row < splits.size(); ++row) {
    is_label_row[splits[row].first] = graph.is_label_row[row];
  }
  graph.row_count = is_label_row.size();
  graph.is_label_row = std::move(is_label_row);
  for (LayerChain& chain : graph.chains) chain.label_row = splits[chain.label_row].first;
  std::vector<std::size_t> placed(splits.size());
  for (const std::size_t index : std::exchange(graph.order, {})) {
    const std::size_t old_row = graph.blocks[index].top;
    const RowSplit rows{splits[old_row].first, splits[graph.blocks[index].bottom].last};
    graph.blocks[index].top = rows.first;
    graph.blocks[index].bottom = rows.last;
    graph.order.push_back(index);
    if (index >= graph.node_count) continue;
    const std::size_t row = rows.first + (placed[old_row]++ % (rows.last - rows.first + 1));
    graph.blocks[index].top = graph.blocks[index].bottom = row;
    if (row > rows.first) add_lanes_past(graph, index, false, {rows.first, row - 1}, graph.order);
    if (row < rows.last) add_lanes_past(graph, index, true, {row + 1, rows.last}, graph.order);
  }
  fit_walls(graph);
}

}  // namespace vc::drawing
