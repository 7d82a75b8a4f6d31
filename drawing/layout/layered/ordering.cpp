#include <deque>
#include <map>
#include <numeric>
#include <utility>

#include "drawing/layout/layered/sifting.h"
#include "drawing/layout/layered/sweeps.h"
#include "drawing/layout/seeded_random.h"
#include "drawing/layout/wrap/flow.h"

namespace vc::drawing {
namespace {

// The blocks as a depth-first walk meets them. With no randomness it follows the order given,
// and leaves edges that loop back for last, which puts them on the outside.
BlockOrder walk_order(const LayerGraph& graph, bool downward, SeededRandom* random) {
  BlockOrder starts(graph.blocks.size());
  std::iota(starts.begin(), starts.end(), 0);
  if (random != nullptr) random->shuffle(starts);
  std::stable_partition(starts.begin(), starts.end(), [&](std::size_t block) {
    return (downward ? graph.blocks[block].above : graph.blocks[block].below).empty();
  });
  BlockOrder order;
  std::vector<bool> seen(graph.blocks.size());
  BlockOrder stack(starts.rbegin(), starts.rend());
  while (!stack.empty()) {
    const std::size_t block = stack.back();
    stack.pop_back();
    if (seen[block]) continue;
    seen[block] = true;
    order.push_back(block);
    std::vector<std::size_t> links =
        downward ? graph.blocks[block].below : graph.blocks[block].above;
    std::stable_partition(links.begin(), links.end(), [&](std::size_t link) {
      const LayerChain& chain = graph.chains[graph.links[link].edge];
      return !chain.reversed || !chain.is_long;
    });
    if (random != nullptr) random->shuffle(links);
    std::ranges::reverse(links);
    for (const std::size_t link : links) {
      stack.push_back(downward ? graph.links[link].lower : graph.links[link].upper);
    }
  }
  return order;
}

// The same crossings, read from the other side.
BlockOrder mirrored_order(const LayerGraph& graph, const BlockOrder& order) {
  BlockOrder mirrored(order.rbegin(), order.rend());
  for (std::size_t& block : mirrored) {
    const LayerBlock& wall = graph.blocks[block];
    if (wall.kind == LayerBlock::Kind::left_wall) block = graph.right_wall(wall.item);
    if (wall.kind == LayerBlock::Kind::right_wall) block = graph.left_wall(wall.item);
  }
  return mirrored;
}

bool reads_backwards(const LayerGraph& graph, const BlockOrder& order,
                     const BlockOrder& reference) {
  const std::vector<std::size_t> expected = places_in(reference);
  std::ptrdiff_t balance = 0;
  for (const std::vector<std::size_t>& row : graph.rows(order)) {
    for (std::size_t i = 1; i < row.size(); ++i) {
      if (graph.blocks[row[i - 1]].is_wall() || graph.blocks[row[i]].is_wall()) continue;
      balance += expected[row[i - 1]] < expected[row[i]] ? 1 : -1;
    }
  }
  return balance < 0;
}

// The same order, but with the frames inside each frame in the order given.
BlockOrder with_frames_as_given(const LayerGraph& graph, const BlockOrder& order) {
  const std::vector<std::size_t> place = places_in(order);
  std::map<std::size_t, std::deque<std::size_t>> waiting;  // by parent
  for (std::size_t frame = 0; frame < graph.frames.size(); ++frame) {
    waiting[graph.frames[frame].parent].push_back(frame);
  }
  BlockOrder result;
  const auto copy = [&](auto& self, std::size_t begin, std::size_t end) -> void {
    for (std::size_t at = begin; at < end; ++at) {
      const LayerBlock& block = graph.blocks[order[at]];
      if (!block.is_wall()) {
        result.push_back(order[at]);
        continue;
      }
      const std::size_t frame = waiting[block.home].front();
      waiting[block.home].pop_front();
      result.push_back(graph.left_wall(frame));
      self(self, place[graph.left_wall(frame)] + 1, place[graph.right_wall(frame)]);
      result.push_back(graph.right_wall(frame));
      at = place[graph.right_wall(block.item)];
    }
  };
  copy(copy, 0, order.size());
  return result;
}

bool has_frames_as_given(const LayerGraph& graph, const BlockOrder& order) {
  for (const std::vector<std::size_t>& row : graph.rows(order)) {
    std::map<std::size_t, std::size_t> last;  // by parent
    for (const std::size_t block : row) {
      const LayerBlock& wall = graph.blocks[block];
      if (wall.is_wall() && std::exchange(last[wall.home], wall.item) > wall.item) return false;
    }
  }
  return true;
}

class OrderSearch {
 public:
  OrderSearch(const LayerGraph& graph, const BlockOrder& reference, const Progress& progress)
      : graph_(graph), reference_(reference), progress_(progress), sifter_(graph, reference) {}

  // Fresh starts find the overall shape, and shaking a few rows at a time undoes local twists.
  // Both stop at a budget of work, so a large graph gets one careful attempt.
  BlockOrder run() && {
    constexpr int kMostStarts = 24;
    const auto blocks = static_cast<std::int64_t>(graph_.blocks.size());
    // Frames leave few orders to choose from, and in a large graph the first tries find the best.
    const bool is_hasty = !graph_.frames.empty() && graph_.node_count > kMostNodesFitted;
    const std::int64_t budget =
        std::min<std::int64_t>(40'000 * blocks, 8'000'000 + (8'000 * blocks)) / (is_hasty ? 5 : 1);
    for (int start = 0; start < kMostStarts && is_worth_going_on(budget / 2); ++start) {
      const bool downward = start % 2 == 0;
      const BlockOrder walk = start == 0 ? reference_ : walk_order(graph_, downward, &random_);
      consider(sweep_rows(graph_, walk, kSweeps, downward), {}, budget);
    }
    for (std::size_t shake = 0; shake < 12 * graph_.row_count && is_worth_going_on(budget);
         ++shake) {
      const std::size_t first = random_.below(graph_.row_count);
      const RowSpan rows{first, first + random_.below(4)};
      consider(shaken(rows), {first - std::min<std::size_t>(first, 2), rows.last + 2}, budget);
    }
    return finished(budget);
  }

  BlockOrder tidied(BlockOrder order) && {
    consider(std::move(order), {}, 0);
    return finished(0);
  }

 private:
  BlockOrder finished(std::int64_t budget) {
    if (reads_backwards(graph_, best_, reference_)) best_ = mirrored_order(graph_, best_);
    if (progress_.cancelled()) return std::move(best_);
    put_frames_as_given(budget * 5 / 4);
    sifter_.sift(best_, Sifter::Ties::tidy);
    return std::move(best_);
  }

  static constexpr int kSweeps = 6;
  static constexpr int kMostRounds = 12;

  [[nodiscard]] bool is_worth_going_on(std::int64_t budget) const {
    return best_.empty() || (least_ > 0 && sifter_.work() < budget && !progress_.cancelled());
  }

  void consider(BlockOrder order, RowSpan rows, std::int64_t budget) {
    std::int64_t weight = weigh_crossings(graph_, order);
    for (int round = 0, idle = 0; round < kMostRounds && idle < 2 && weight > 0; ++round) {
      if ((round > 0 && sifter_.work() >= budget) || progress_.cancelled()) break;
      progress_.report("Untangling", static_cast<std::size_t>(sifter_.work()),
                       static_cast<std::size_t>(budget));
      const std::int64_t gain = sifter_.sift(order, Sifter::Ties::wander, rows);
      idle = gain > 0 ? 0 : idle + 1;
      weight -= gain;
    }
    if (weight > least_) return;
    least_ = weight;
    best_ = std::move(order);
  }

  // Unless that costs a crossing.
  void put_frames_as_given(std::int64_t budget) {
    sifter_.hold_frames();
    if (has_frames_as_given(graph_, best_)) return;
    least_ += kEdgeCrossingWeight - 1;
    for (const BlockOrder& start :
         {best_, mirrored_order(graph_, best_), gather_frames(graph_, reference_)}) {
      consider(with_frames_as_given(graph_, start), {}, budget);
    }
  }

  // The best order, with the blocks in these rows shuffled among those of the same frame.
  BlockOrder shaken(RowSpan rows) {
    BlockRows places(graph_.frames.size() + 1);
    for (std::size_t place = 0; place < best_.size(); ++place) {
      const LayerBlock& block = graph_.blocks[best_[place]];
      const bool may_roam = block.kind == LayerBlock::Kind::lane &&
                            graph_.blocks[graph_.chains[block.item].upper].home !=
                                graph_.blocks[graph_.chains[block.item].lower].home;
      if (block.is_wall() || may_roam || !rows.meets(block)) continue;
      places[std::min(block.home, graph_.frames.size())].push_back(place);
    }
    BlockOrder order = best_;
    for (const std::vector<std::size_t>& group : places) {
      std::vector<std::size_t> shuffled = group;
      random_.shuffle(shuffled);
      for (std::size_t i = 0; i < group.size(); ++i) order[group[i]] = best_[shuffled[i]];
    }
    return order;
  }

  const LayerGraph& graph_;
  const BlockOrder& reference_;
  const Progress& progress_;
  Sifter sifter_;
  SeededRandom random_;
  BlockOrder best_;
  std::int64_t least_ = std::numeric_limits<std::int64_t>::max();
};

}  // namespace

void order_layers(LayerGraph& graph, const Progress& progress) {
  const BlockOrder reference = walk_order(graph, true, nullptr);
  graph.order = OrderSearch(graph, reference, progress).run();
}

void tidy_order(LayerGraph& graph, const Progress& progress) {
  const BlockOrder reference = walk_order(graph, true, nullptr);
  graph.order = OrderSearch(graph, reference, progress).tidied(graph.order);
}

}  // namespace vc::drawing
