// Points whose distances on the page follow their distances in a graph: stress minimisation by
// stochastic gradient descent (Zheng, Pawar and Goodman).
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "base/progress.h"
#include "drawing/geometry/geometry.h"
#include "drawing/layout/seeded_random.h"

namespace vc::drawing {

struct Spring {
  std::size_t from;
  std::size_t to;
  double length;
};

class StressModel {
 public:
  // The springs must connect all points. Each point heeds its nearest hundred or so, and a few
  // landmarks that stand for the rest, so the model grows in step with the graph.
  StressModel(std::size_t points, const std::vector<Spring>& springs);

  // One arrangement from a random start, with its longest axis level.
  std::vector<Point> relax(SeededRandom& random, const Progress& progress);

 private:
  // A wish that `point` be `length` away from `other`.
  struct Term {
    std::uint32_t point;
    std::uint32_t other;
    double length;
    double weight;
    bool mutual;  // false if `other` is a landmark, which does not give way
  };

  std::size_t points_;
  std::vector<Term> terms_;
};

}  // namespace vc::drawing
