// Positions on a line that obey minimum distances and stray least from preferred ones. Ranks and
// coordinates are both found this way.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "base/progress.h"

namespace vc::drawing {

class SpacingProblem {
 public:
  using Amount = std::int64_t;

  explicit SpacingProblem(std::size_t variables) : variables_(variables) {}

  // x[high] - x[low] >= distance. The requirements must not contradict each other.
  void require(std::size_t low, std::size_t high, Amount distance);
  // The same as a wish: each unit short costs `weight`.
  void prefer_at_least(std::size_t low, std::size_t high, Amount distance, Amount weight);
  void prefer_at_most(std::size_t low, std::size_t high, Amount distance, Amount weight);
  void prefer_exactly(std::size_t low, std::size_t high, Amount distance, Amount weight);

  // Positions of least cost, the smallest being 0. Exact, in integers, unless it is cancelled.
  [[nodiscard]] std::vector<Amount> solve(const Progress& progress = Progress()) const;

  struct Wish {
    std::uint32_t low;
    std::uint32_t high;
    Amount distance;
    Amount weight;
  };

 private:
  std::size_t variables_;
  std::vector<Wish> wishes_;
};

}  // namespace vc::drawing
