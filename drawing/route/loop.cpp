#include "drawing/route/proposals.h"

namespace vc::drawing {
namespace {

constexpr double kLoopStem = 44;  // between the shape and the label
constexpr double kShortestLoop = 46;

double loop_reach(double label_extent) {
  return std::max(kShortestLoop, std::ceil(kLoopStem + (label_extent / 2)));
}

// Out of the side that faces `outward` and back in, with the legs `spread` from its middle.
ArrowPath loop_path(const Figure& figure, Point outward, double spread, double reach,
                    RouteManner manner) {
  const Point centre = figure.box.centre();
  const Point leg = Point{-outward.y, outward.x} * spread;
  const Point start = arrow_end(figure, centre - leg, outward);
  const Point end = arrow_end(figure, centre + leg, outward);
  const double half = half_extent_along(figure.bounds().size(), outward);
  const Point apex = centre + (outward * (half + reach));
  if (manner == RouteManner::elbow) return {{start, apex - leg, apex + leg, end}, PathStyle::elbow};
  const Point shoulder = apex - (outward * (reach * 0.25));
  return {{start, shoulder - (leg * 1.25), apex, shoulder + (leg * 1.25), end}, PathStyle::rounded};
}

}  // namespace

double loop_room(double label_extent) {
  return loop_reach(label_extent) + std::ceil(label_extent / 2);
}

void propose_loop(const Surroundings& surroundings, const RouteOptions& options,
                  RouteChoice& choice) {
  constexpr int kRings = 6;
  const Figure& figure = surroundings.source();
  // Layouts keep room on the first of these sides.
  const Point beside = options.flow.x == 0 ? Point{1, 0} : Point{0, 1};
  const Point across{beside.y, beside.x};
  const double shortest_side = std::min(figure.box.width, figure.box.height);
  for (int ring = 0; ring < kRings && !choice.is_uncluttered(); ++ring) {
    double surcharge = 0;
    for (const Point outward : {beside, beside * -1, across * -1, across}) {
      const double side = figure.angle == 0
                              ? 2 * half_extent_along(figure.box.size(), {outward.y, outward.x})
                              : shortest_side;
      const double label = 2 * half_extent_along(surroundings.label(), outward);
      const double reach = loop_reach(label) + (ring * std::max(20.0, label / 2));
      for (const double share : {0.32, 0.46, 0.16}) {
        const double spread = std::floor(std::clamp(side, 24.0, 150.0) * share);
        choice.propose(loop_path(figure, outward, spread, reach, options.manner), 6,
                       surcharge + (share == 0.32 ? 0 : 80));
      }
      surcharge += 60;
    }
  }
}

}  // namespace vc::drawing
