#include "drawing/layout/layered/restack.h"

#include "drawing/layout/layered/restack_grid.h"
#include "drawing/layout/layered/sweeps.h"

namespace vc::drawing {
namespace {

std::int64_t crossings_in(const LayerGraph& graph) {
  return weigh_crossings(graph, graph.order) / kEdgeCrossingWeight;
}

std::int64_t edge_lengths_in(const LayerGraph& graph) {
  std::size_t total = 0;
  for (const LayerChain& chain : graph.chains) {
    total += graph.blocks[chain.lower].top - graph.blocks[chain.upper].top;
  }
  return static_cast<std::int64_t>(total);
}

// By how many ranks edges may grow to lose a crossing. In a small flow each shows, and in a tangle
// one crossing hardly does.
int crossing_worth(const LayerGraph& graph, std::int64_t crossings) {
  const auto most =
      std::clamp<std::int64_t>(static_cast<std::int64_t>(graph.node_count) / 3, 4, 14);
  return static_cast<int>(
      std::clamp<std::int64_t>(3 * std::ssize(graph.chains) / crossings, 2, most));
}

// Draws the ranks apart, lets the nodes find their best heights in the room between, and presses
// the ranks together again. Places that are as good are taken at random, which frees what stuck.
LayerGraph annealed(const LayerGraph& start, const Diagram& diagram, int worth,
                    SeededRandom& random) {
  constexpr std::size_t kRoomPerRank = 4;
  constexpr int kCoolingRounds = 16;
  constexpr int kPressingRounds = 8;
  constexpr double kFirstHeat = 0.08;
  RestackGrid grid(start);
  grid.set_ranks(grid.ranks(), kRoomPerRank);
  for (int round = kCoolingRounds; round >= -kPressingRounds; --round) {
    grid.set_heat(kFirstHeat * std::max(round, 0) / kCoolingRounds);
    grid.shuffle_ranks(random);
    grid.shuffle_places(random);
    if (round < 0) grid.set_ranks(rank_again(diagram, grid.ranks(), grid.rank_wishes(), worth));
  }
  grid.shuffle_places(random);
  LayerGraph graph = build_layers(diagram, grid.ranks());
  graph.order = grid.order_for(graph);
  return graph;
}

}  // namespace

void restack_layers(LayerGraph& graph, const Diagram& diagram, const Progress& progress) {
  // An attempt takes quadratic time.
  constexpr std::size_t kAttemptsTimesItems = 700;
  const std::size_t attempts =
      std::min<std::size_t>(3, kAttemptsTimesItems / (graph.node_count + graph.chains.size()));
  if (!graph.frames.empty() || attempts == 0) return;
  SeededRandom random;
  bool is_changed = false;
  for (std::size_t attempt = 0; attempt < attempts && !progress.cancelled(); ++attempt) {
    const std::int64_t crossings = crossings_in(graph);
    if (crossings == 0) break;
    const int worth = crossing_worth(graph, crossings);
    LayerGraph other = annealed(graph, diagram, worth, random);
    const std::int64_t lost = crossings - crossings_in(other);
    if (lost <= 0 || lost * worth < edge_lengths_in(other) - edge_lengths_in(graph)) continue;
    graph = std::move(other);
    is_changed = true;
  }
  if (is_changed) tidy_order(graph, progress);
}

}  // namespace vc::drawing
