// A layered drawing in which both the order and the ranks are free, after the grid sifting of
// Bachmaier, Brunner and Gleißner. Every edge has a lane, so that the crossings are a sum over
// pairs of nodes, each term depending only on which of the two is higher.
#pragma once

#include <span>

#include "drawing/layout/layered/layer_graph.h"
#include "drawing/layout/seeded_random.h"

namespace vc::drawing {

class RestackGrid {
 public:
  explicit RestackGrid(const LayerGraph& graph);

  // A choice with a crossing more is `heat` times as likely as the best one.
  void set_heat(double heat);
  // Each node and lane takes a place at random.
  void shuffle_places(SeededRandom& random);
  // Each node takes a rank at random. A step by which an edge grows costs a sixteenth of a
  // crossing.
  void shuffle_ranks(SeededRandom& random);

  [[nodiscard]] std::vector<std::size_t> ranks() const;
  // Edges must keep their direction.
  void set_ranks(const std::vector<std::size_t>& ranks, std::size_t scale = 1);
  // What the ranks must keep to, or else add crossings.
  [[nodiscard]] std::vector<RankWish> rank_wishes() const;
  // The blocks of a graph with these ranks.
  [[nodiscard]] BlockOrder order_for(const LayerGraph& graph) const;

 private:
  // Nodes come first, then a lane for each edge.
  struct Item {
    int top = 0;  // the rank of a node; for a lane, those of its ends
    int bottom = 0;
    int upper = 0;  // a lane's nodes; a node's lanes are lanes_[upper, middle) and [middle, lower)
    int lower = 0;
    int middle = 0;
  };
  // Crossings, but for a constant, as the first node of two is higher, level or lower.
  struct PairCost {
    int higher = 0;
    int level = 0;
    int lower = 0;
  };

  [[nodiscard]] std::span<const int> lanes_in(int node) const;
  [[nodiscard]] std::span<const int> lanes_out(int node) const;
  [[nodiscard]] int balance(int node, int place) const;
  [[nodiscard]] int lane_change(const Item& lane, int other, int place) const;
  [[nodiscard]] int node_change(int node, int other, int place) const;
  [[nodiscard]] int fan_crossings(int node, std::span<const int> lanes) const;
  [[nodiscard]] PairCost pair_cost(int one, int other) const;
  void set_rank(int node, int rank);
  void move(int item, int to);
  int draw_lot(SeededRandom& random);

  int node_count_;
  std::vector<Item> items_;
  std::vector<int> lanes_;
  std::vector<int> order_;
  std::vector<int> place_;
  std::vector<int> costs_;  // of the choices at hand, in sixteenths of a crossing
  std::vector<int> odds_;   // by what a choice costs more than the best
};

}  // namespace vc::drawing
