#include <numeric>

#include "drawing/layout/layered/sifting.h"
#include "drawing/layout/layered/sweeps.h"
#include "drawing/layout/seeded_random.h"

namespace vc {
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
    for (auto link = links.rbegin(); link != links.rend(); ++link) {
      stack.push_back(downward ? graph.links[*link].lower : graph.links[*link].upper);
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

}  // namespace

void order_layers(LayerGraph& graph) {
  constexpr int kMostAttempts = 48;
  constexpr int kSweeps = 6;
  constexpr int kMostRounds = 12;
  // Restarts pay on the small graphs that people read; a large one gets one careful attempt.
  const auto blocks = static_cast<std::int64_t>(graph.blocks.size());
  const std::int64_t budget =
      std::min<std::int64_t>(100'000 * blocks, 20'000'000 + (8'000 * blocks));

  const BlockOrder reference = walk_order(graph, true, nullptr);
  Sifter sifter(graph, reference);
  SeededRandom random;
  std::int64_t least = std::numeric_limits<std::int64_t>::max();
  for (int attempt = 0; attempt < kMostAttempts && least > 0 && sifter.work() < budget; ++attempt) {
    const bool downward = attempt % 2 == 0;
    BlockOrder order = sweep_rows(
        graph, attempt == 0 ? reference : walk_order(graph, downward, &random), kSweeps, downward);
    std::int64_t weight = weigh_crossings(graph, order);
    for (int round = 0, idle = 0; round < kMostRounds && idle < 2 && weight > 0; ++round) {
      if (round > 0 && sifter.work() >= budget) break;
      const std::int64_t gain = sifter.sift(order, Sifter::Ties::wander);
      idle = gain > 0 ? 0 : idle + 1;
      weight -= gain;
    }
    if (weight >= least) continue;
    least = weight;
    graph.order = std::move(order);
  }
  if (reads_backwards(graph, graph.order, reference)) {
    graph.order = mirrored_order(graph, graph.order);
  }
  sifter.sift(graph.order, Sifter::Ties::tidy);
}

}  // namespace vc
