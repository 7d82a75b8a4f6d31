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
  void add(std::size_t place) {
    ++total_;
    for (std::size_t i = place + 1; i < sums_.size(); i += i & (~i + 1)) ++sums_[i];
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

// Between edges; the rows hold no walls.
std::int64_t weigh_row_crossings(const LayerGraph& graph, const BlockRows& rows) {
  std::vector<std::size_t> place(graph.blocks.size());
  PlaceTally tally;
  std::int64_t total = 0;
  for (std::size_t row = 0; row + 1 < rows.size(); ++row) {
    note_places(rows[row + 1], place);
    tally.reset(rows[row + 1].size());
    for (const std::size_t index : rows[row]) {
      const LayerBlock& block = graph.blocks[index];
      if (block.bottom > row) {
        total += tally.right_of(place[index]);
        tally.add(place[index]);
        continue;
      }
      for (const std::size_t link : block.below) {
        total += tally.right_of(place[graph.links[link].lower]);
      }
      for (const std::size_t link : block.below) tally.add(place[graph.links[link].lower]);
    }
  }
  return total * kEdgeCrossingWeight;
}

std::int64_t weigh_wall_crossings(const LayerGraph& graph, const BlockOrder& order) {
  const std::vector<std::size_t> place = places_in(order);
  BlockRows walls(graph.row_count);  // that go on from each row to the next
  for (const std::size_t block : order) {
    const LayerBlock& wall = graph.blocks[block];
    for (std::size_t row = wall.top; wall.is_wall() && row < wall.bottom; ++row) {
      walls[row].push_back(block);
    }
  }
  std::int64_t total = 0;
  for (const LayerLink& link : graph.links) {
    for (const std::size_t wall : walls[graph.blocks[link.upper].bottom]) {
      if ((place[link.upper] < place[wall]) != (place[link.lower] < place[wall]))
        total += wall_crossing_weight(graph, link.edge, graph.blocks[wall].item);
    }
  }
  return total;
}

BlockOrder without_walls(const LayerGraph& graph, BlockOrder order) {
  std::erase_if(order, [&](std::size_t block) { return graph.blocks[block].is_wall(); });
  return order;
}

struct Pulled {
  double pull;
  std::size_t block;
};

// Sorts blocks by their pulls, a frame going as a whole by the mean of those in it.
class FrameSorter {
 public:
  FrameSorter(const LayerGraph& graph, const std::vector<Pulled>& blocks) : graph_(graph) {
    for (const Pulled& entry : blocks) {
      std::size_t frame = graph.blocks[entry.block].home;
      contents_[frame].entries.push_back(entry);
      for (; frame != kNoIndex; frame = graph.frames[frame].parent) {
        Contents& contents = contents_[frame];
        contents.sum += entry.pull;
        if (++contents.count == 1)
          contents_[graph.frames[frame].parent].entries.push_back({0, graph.left_wall(frame)});
      }
    }
  }

  BlockOrder sorted() && {
    append(kNoIndex);
    return std::move(order_);
  }

 private:
  struct Contents {
    std::vector<Pulled> entries;  // a frame is there as its left wall
    double sum = 0;
    double count = 0;
  };

  void append(std::size_t frame) {
    std::vector<Pulled>& entries = contents_[frame].entries;
    for (Pulled& entry : entries) {
      const LayerBlock& block = graph_.blocks[entry.block];
      if (block.is_wall()) entry.pull = contents_[block.item].sum / contents_[block.item].count;
    }
    std::ranges::stable_sort(entries, {}, &Pulled::pull);
    for (const Pulled& entry : entries) {
      const LayerBlock& block = graph_.blocks[order_.emplace_back(entry.block)];
      if (!block.is_wall()) continue;
      append(block.item);
      order_.push_back(graph_.right_wall(block.item));
    }
  }

  const LayerGraph& graph_;
  std::map<std::size_t, Contents> contents_;
  BlockOrder order_;
};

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

  // Blocks that nothing pulls keep their places.
  void sort_row(std::vector<std::size_t>& blocks, std::size_t row, bool downward) {
    entries_.clear();
    slots_.clear();
    for (std::size_t slot = 0; slot < blocks.size(); ++slot) {
      if (const std::optional<double> pull = pull_on(blocks[slot], row, downward)) {
        entries_.push_back({*pull, blocks[slot]});
        slots_.push_back(slot);
      }
    }
    const BlockOrder sorted = without_walls(graph_, FrameSorter(graph_, entries_).sorted());
    for (std::size_t i = 0; i < slots_.size(); ++i) blocks[slots_[i]] = sorted[i];
  }

  const LayerGraph& graph_;
  std::vector<std::size_t> place_;
  std::vector<Pulled> entries_;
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

}  // namespace

std::int64_t weigh_crossings(const LayerGraph& graph, const BlockOrder& order) {
  return weigh_row_crossings(graph, graph.rows(without_walls(graph, order))) +
         (graph.frames.empty() ? 0 : weigh_wall_crossings(graph, order));
}

BlockOrder gather_frames(const LayerGraph& graph, const BlockOrder& order) {
  std::vector<Pulled> blocks;
  for (const std::size_t block : without_walls(graph, order)) {
    blocks.push_back({static_cast<double>(blocks.size()), block});
  }
  return FrameSorter(graph, blocks).sorted();
}

BlockOrder sweep_rows(const LayerGraph& graph, const BlockOrder& start, int sweeps, bool downward) {
  BlockOrder best = without_walls(graph, start);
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
