#include "drawing/geometry/spot_search.h"

namespace vc::drawing {

std::optional<Point> cheapest_spot(Point centre, double step, const SpotCost& cost, double reach) {
  constexpr int kMostStepsPerHalfSide = 16;
  constexpr int kMostRings = 1000;
  std::optional<Point> best;
  double best_cost = std::numeric_limits<double>::max();
  const auto consider = [&](Point offset) {
    const double away = length(offset);
    if (away >= best_cost) return;
    const std::optional<double> extra = cost(centre + offset);
    if (!extra || away + *extra >= best_cost) return;
    best_cost = away + *extra;
    best = centre + offset;
  };
  consider({});
  double radius = 0;
  for (int ring = 1; ring < kMostRings && radius < std::min(best_cost, reach); ++ring) {
    const int steps = std::min(ring, kMostStepsPerHalfSide);
    radius += std::max(step, std::floor(radius / kMostStepsPerHalfSide));
    for (int i = 0; i < 2 * steps; ++i) {
      // 0, 1, -1, 2, -2 ... steps: the middle of each side first.
      const int place = i % 2 == 1 ? (i + 1) / 2 : -(i / 2);
      const double along = std::round(radius * place / steps);
      consider({radius, along});
      consider({-along, radius});
      consider({-radius, -along});
      consider({along, -radius});
    }
  }
  return best;
}

}  // namespace vc::drawing
