#include "drawing/canvas/sides.h"

#include <array>
#include <set>

namespace vc::drawing {
namespace {

constexpr std::size_t kEdgeCurveSteps = 24;
// In pixels of a longer way round.
constexpr double kCardCrossingCost = 1000;
constexpr double kSharedCurveCost = 600;

Point outward(CardSide side) {
  constexpr std::array<Point, 4> kWays = {{{0, -1}, {1, 0}, {0, 1}, {-1, 0}}};
  return kWays.at(static_cast<std::size_t>(side));
}

CardSide opposite(CardSide side) {
  return static_cast<CardSide>((static_cast<int>(side) + 2) % 4);
}

Point middle_of(const Box& box, CardSide side) {
  return box.centre() + (outward(side) * half_extent_along(box.size(), outward(side)));
}

// The free way from this side of `from` to the opposite side of `to`; negative if there is none.
double gap_beyond(const Box& from, CardSide side, const Box& to) {
  return dot(middle_of(to, opposite(side)) - middle_of(from, side), outward(side));
}

}  // namespace

SidePair facing_sides(const Box& from, const Box& to) {
  if (from == to) return {CardSide::right, CardSide::top};
  CardSide best = CardSide::bottom;
  for (const auto& [name, side] : kCardSides) {
    if (gap_beyond(from, side, to) > gap_beyond(from, best, to)) best = side;
  }
  return {best, opposite(best)};
}

CardSide side_near(const Box& box, Point point) {
  const auto beyond = [&](const Named<CardSide>& side) {
    return dot(point - middle_of(box, side.second), outward(side.second));
  };
  return std::ranges::max_element(kCardSides, {}, beyond)->second;
}

std::vector<Point> edge_curve(const CanvasEdge& edge, const Box& from, const Box& to) {
  const SidePair facing = facing_sides(from, to);
  const SidePair sides{edge.from_side.value_or(facing.from), edge.to_side.value_or(facing.to)};
  const Point start = middle_of(from, sides.from);
  const Point end = middle_of(to, sides.to);
  const double span = distance(start, end);
  const double reach = sides.to == opposite(sides.from) ? std::min(span / 2, 150.0)
                                                        : std::clamp(span / 2, 70.0, 150.0);
  const Point first = start + (outward(sides.from) * reach);
  const Point second = end + (outward(sides.to) * reach);
  std::vector<Point> curve;
  for (std::size_t step = 0; step <= kEdgeCurveSteps; ++step) {
    const double t = static_cast<double>(step) / kEdgeCurveSteps;
    const double u = 1 - t;
    curve.push_back((start * (u * u * u)) + (first * (3 * u * u * t)) + (second * (3 * u * t * t)) +
                    (end * (t * t * t)));
  }
  return curve;
}

SideChooser::SideChooser(const std::vector<CanvasNode>& nodes) {
  for (const CanvasNode& node : nodes) {
    if (node.card.kind != CardKind::group) index_.add(cards_.emplace_back(node.box.grown(-1)));
  }
}

std::pair<SideChooser::Port, SideChooser::Port> SideChooser::ports_of(const CanvasEdge& edge) {
  const Port from{edge.from, edge.from_side};
  const Port to{edge.to, edge.to_side};
  return {std::min(from, to), std::max(from, to)};
}

void SideChooser::keep(const CanvasEdge& edge) {
  ++uses_[ports_of(edge)];
}

double SideChooser::hindrance(const CanvasEdge& edge, const std::vector<Point>& curve) const {
  constexpr std::size_t kStride = 3;
  std::set<std::size_t> crossed;
  for (std::size_t at = 0; at + kStride < curve.size(); at += kStride) {
    const LineSegment step{curve[at], curve[at + kStride]};
    index_.each_along(step, 0, [&](std::size_t card) {
      if (cuts(step, cards_[card])) crossed.insert(card);
    });
  }
  const auto shared = uses_.find(ports_of(edge));
  return (kCardCrossingCost * static_cast<double>(crossed.size())) +
         (shared == uses_.end() ? 0 : kSharedCurveCost * shared->second);
}

void SideChooser::choose(CanvasEdge& edge, const Box& from, const Box& to,
                         std::optional<SidePair> hint) {
  const bool hint_faces =
      hint && hint->to == opposite(hint->from) && gap_beyond(from, hint->from, to) > 0;
  SidePair best = hint_faces ? *hint : facing_sides(from, to);
  // Gives the hindrance and the length.
  const auto take = [&](SidePair sides) {
    edge.from_side = sides.from;
    edge.to_side = sides.to;
    const std::vector<Point> curve = edge_curve(edge, from, to);
    double way = 0;
    for (std::size_t at = 1; at < curve.size(); ++at) way += distance(curve[at - 1], curve[at]);
    return std::pair{hindrance(edge, curve), way};
  };
  auto least = take(best);
  const bool is_hindered = least.first > 0;
  for (std::size_t pair = 0; is_hindered && pair < 16; ++pair) {
    const SidePair sides{kCardSides[pair / 4].second, kCardSides[pair % 4].second};
    if (from == to && sides.from == sides.to) continue;
    if (const auto cost = take(sides); cost.first + cost.second < least.first + least.second) {
      least = cost;
      best = sides;
    }
  }
  edge.from_side = best.from;
  edge.to_side = best.to;
  keep(edge);
}

}  // namespace vc::drawing
