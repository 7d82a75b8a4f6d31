// Positions on a line that obey minimum distances and stray least from preferred ones. Ranks and
// coordinates are both found this way.
#pragma once

#include <cstddef>
#include <cstdint>
#include <limits>
#include <vector>

#include "base/progress.h"

namespace vc::drawing {

class SpacingProblem {
 public:
  using Amount = std::int64_t;

  explicit SpacingProblem(std::size_t variables);

  // x[high] - x[low] >= distance. The requirements must not contradict each other.
  void require(std::size_t low, std::size_t high, Amount distance);
  // The same as a wish: each unit short costs `weight`.
  void prefer_at_least(std::size_t low, std::size_t high, Amount distance, Amount weight);
  void prefer_at_most(std::size_t low, std::size_t high, Amount distance, Amount weight);
  void prefer_exactly(std::size_t low, std::size_t high, Amount distance, Amount weight);

  // Positions of least cost, the smallest being 0. Exact, in integers, unless it is cancelled.
  // It goes on from the last solution, so a few wishes more take little time, on a copy too.
  std::vector<Amount> solve(const Progress& progress = Progress());

 private:
  class NetworkSimplex;
  using Index = std::uint32_t;
  static constexpr Index kNoVertex = std::numeric_limits<Index>::max();

  struct Wish {
    Index low;
    Index high;
    Amount distance;
    Amount weight;
  };
  struct Vertex {
    Index parent = kNoVertex;
    Index arc = 0;  // to the parent
    Index depth = 0;
    Index first_child = kNoVertex;
    Index next = kNoVertex;
    Index previous = kNoVertex;
  };

  std::vector<Wish> wishes_;  // first one for each variable, which ties it to the root of the tree
  std::vector<Amount> flow_;  // by wish
  std::vector<Vertex> tree_;  // the variables, then the root
  std::vector<Amount> x_;
};

}  // namespace vc::drawing
