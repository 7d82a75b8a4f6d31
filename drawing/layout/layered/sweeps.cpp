#include "drawing/layout/layered/sweeps.h"

#include <map>
#include <utility>

namespace vc::drawing {
namespace {

// A Fenwick tree over the places of a row.
class PlaceTally {
 public:
  void reset(std::size_t places) {
    sums_.assign(places + 1, 0);
    total_ = 0;
  }
  void add(std::size_t place, std::int64_t weight) {
    total_ += weight;
    for (std::size_t i = place + 1; i < sums_.size(); i += i & (~i + 1)) sums_[i] += weight;
  }
  [[nodiscard]] std::int64_t right_of(std::size_t place) const {
    std::int64_t sum = total_;
    for (std::size_t i = place + 1; i > 0; i &= i - 1) sum -= sums_[i];
    return sum;
  }

 private:
  std::vector<std::int64_t> sums_;
  std::int64_t total_ = 0;
};

void note_places(const std::vector<std::size_t>& row, std::vector<std::size_t>& place) {
  for (std::size_t i = 0; i < row.size(); ++i) place[row[i]] = i;
}

std::int64_t weigh_row_crossings(const LayerGraph& graph, const BlockRows& rows) {
  constexpr std::int64_t kEdge = kEdgeCrossingWeight / kWallCrossingWeight;
  std::vector<std::size_t> place(graph.blocks.size());
  PlaceTally tally;
  std::int64_t total = 0;
  for (std::size_t row = 0; row + 1 < rows.size(); ++row) {
    note_places(rows[row + 1], place);
    tally.reset(rows[row + 1].size());
    for (const std::size_t index : rows[row]) {
      const LayerBlock& block = graph.blocks[index];
      if (block.bottom > row) {
        const std::int64_t weight = block.is_wall() ? 1 : kEdge;
        total += weight * tally.right_of(place[index]);
        tally.add(place[index], weight);
        continue;
      }
      for (const std::size_t link : block.below) {
        total += kEdge * tally.right_of(place[graph.links[link].lower]);
      }
      for (const std::size_t link : block.below) tally.add(place[graph.links[link].lower], kEdge);
    }
  }
  return total;
}

class RowSorter {
 public:
  explicit RowSorter(const LayerGraph& graph) : graph_(graph), place_(graph.blocks.size()) {}

  void sweep(BlockRows& rows, bool downward) {
    for (std::size_t step = 1; step < rows.size(); ++step) {
      const std::size_t row = downward ? step : rows.size() - 1 - step;
      note_places(rows[downward ? row - 1 : row + 1], place_);
      sort_row(rows[row], row, downward);
    }
  }

 private:
  struct Entry {
    double group;  // the mean pull on the block's frame, or its own
    double pull;
    std::size_t block;
  };

  [[nodiscard]] std::optional<double> pull_on(std::size_t index, std::size_t row,
                                              bool downward) const {
    const LayerBlock& block = graph_.blocks[index];
    if (row != (downward ? block.top : block.bottom)) return static_cast<double>(place_[index]);
    const std::vector<std::size_t>& links = downward ? block.above : block.below;
    if (links.empty()) return std::nullopt;
    std::size_t sum = 0;
    for (const std::size_t link : links) {
      sum += place_[downward ? graph_.links[link].upper : graph_.links[link].lower];
    }
    return static_cast<double>(sum) / static_cast<double>(links.size());
  }

  void group_by_frame() {
    std::map<std::size_t, std::pair<double, double>> pulls;  // sum and count, by frame
    for (const Entry& entry : entries_) {
      auto& [sum, count] = pulls[graph_.blocks[entry.block].home()];
      sum += entry.pull;
      ++count;
    }
    for (Entry& entry : entries_) {
      const std::size_t frame = graph_.blocks[entry.block].home();
      if (frame != kNoIndex) entry.group = pulls[frame].first / pulls[frame].second;
    }
  }

  // Blocks that nothing pulls keep their places.
  void sort_row(std::vector<std::size_t>& blocks, std::size_t row, bool downward) {
    entries_.clear();
    slots_.clear();
    for (std::size_t slot = 0; slot < blocks.size(); ++slot) {
      if (const std::optional<double> pull = pull_on(blocks[slot], row, downward)) {
        entries_.push_back({*pull, *pull, blocks[slot]});
        slots_.push_back(slot);
      }
    }
    if (graph_.frame_count > 0) group_by_frame();
    std::stable_sort(entries_.begin(), entries_.end(), [](const Entry& a, const Entry& b) {
      return a.group != b.group ? a.group < b.group : a.pull < b.pull;
    });
    for (std::size_t i = 0; i < slots_.size(); ++i) blocks[slots_[i]] = entries_[i].block;
  }

  const LayerGraph& graph_;
  std::vector<std::size_t> place_;
  std::vector<Entry> entries_;
  std::vector<std::size_t> slots_;
};

// One order for all rows: each block goes in right after its left neighbour in its first row.
BlockOrder merge_rows(const LayerGraph& graph, const BlockRows& rows) {
  const std::size_t head = graph.blocks.size();
  std::vector<std::size_t> next(head + 1, kNoIndex);
  for (std::size_t row = 0; row < rows.size(); ++row) {
    std::size_t left = head;
    for (const std::size_t block : rows[row]) {
      if (graph.blocks[block].top == row) next[block] = std::exchange(next[left], block);
      left = block;
    }
  }
  BlockOrder order;
  for (std::size_t block = next[head]; block != kNoIndex; block = next[block]) {
    order.push_back(block);
  }
  return order;
}

// Each frame goes where its middle member is.
BlockOrder gather_frames(const LayerGraph& graph, const BlockOrder& order) {
  BlockRows members(graph.frame_count);
  for (const std::size_t block : order) {
    if (const std::size_t frame = graph.blocks[block].home(); frame != kNoIndex) {
      members[frame].push_back(block);
    }
  }
  BlockOrder gathered;
  for (const std::size_t block : order) {
    const std::size_t frame = graph.blocks[block].home();
    if (frame == kNoIndex) {
      gathered.push_back(block);
    } else if (block == members[frame][members[frame].size() / 2]) {
      gathered.push_back(graph.left_wall(frame));
      gathered.insert(gathered.end(), members[frame].begin(), members[frame].end());
      gathered.push_back(graph.right_wall(frame));
    }
  }
  return gathered;
}

}  // namespace

std::int64_t weigh_crossings(const LayerGraph& graph, const BlockOrder& order) {
  return weigh_row_crossings(graph, graph.rows(order));
}

BlockOrder sweep_rows(const LayerGraph& graph, const BlockOrder& start, int sweeps, bool downward) {
  BlockOrder best = start;
  std::erase_if(best, [&](std::size_t block) { return graph.blocks[block].is_wall(); });
  BlockRows rows = graph.rows(best);
  std::int64_t least = weigh_row_crossings(graph, rows);
  RowSorter sorter(graph);
  for (int sweep = 0; sweep < sweeps && least > 0; ++sweep, downward = !downward) {
    sorter.sweep(rows, downward);
    const std::int64_t weight = weigh_row_crossings(graph, rows);
    if (weight >= least) continue;
    least = weight;
    best = merge_rows(graph, rows);
  }
  return gather_frames(graph, best);
}

}  // namespace vc::drawing
