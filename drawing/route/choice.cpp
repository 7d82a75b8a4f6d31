#include "drawing/route/choice.h"

namespace vc::drawing {
namespace {

constexpr double kShortestArrow = 8;
constexpr double kArrowheadRoom = 22;
constexpr double kCornerRoom = 4;

double length_of_line(const std::vector<Point>& line) {
  double total = 0;
  for (std::size_t i = 0; i + 1 < line.size(); ++i) total += distance(line[i], line[i + 1]);
  return total;
}

// The cost of a label that hides an arrowhead or a corner of its own arrow.
double self_cover_cost(const Box& label, const std::vector<Point>& points) {
  double cost = label.grown(kArrowheadRoom).holds(points.back()) ? 250 : 0;
  for (const Point& corner : points) cost += label.grown(kCornerRoom).holds(corner) ? 60 : 0;
  return cost;
}

}  // namespace

std::optional<double> RouteChoice::label_cost(Point centre) const {
  const Box box = Box::around(centre, surroundings_.label());
  if (!surroundings_.has_room_for(box)) return std::nullopt;
  return surroundings_.clutter_under(box);
}

std::optional<double> RouteChoice::place_label(ArrowPath& path) const {
  if (surroundings_.label().empty()) return 0;
  if (path.style == PathStyle::rounded) return label_cost(path.label_centre());
  const double total = length_of_line(path.points);
  const Point natural = path.label_centre();
  std::optional<double> best_cost;
  std::pair<std::size_t, Point> best;
  double travelled = 0;
  for (std::size_t i = 0; i + 1 < path.points.size(); ++i) {
    const Point span = path.points[i + 1] - path.points[i];
    for (const double share : {0.5, 0.4, 0.6, 0.3, 0.7, 0.2, 0.8, 0.1, 0.9}) {
      const Point spot = path.points[i] + (span * share);
      const double off_middle = std::abs(((travelled + (length(span) * share)) / total) - 0.5);
      const double awkwardness =
          (distance(spot, natural) < 1 ? 0 : 10 + (40 * off_middle)) +
          self_cover_cost(Box::around(spot, surroundings_.label()), path.points);
      if (best_cost && awkwardness >= *best_cost) continue;
      const std::optional<double> cost = label_cost(spot);
      if (!cost || (best_cost && *cost + awkwardness >= *best_cost)) continue;
      best_cost = *cost + awkwardness;
      best = {i, spot};
    }
    travelled += length(span);
  }
  if (best_cost) path.centre_label_on(best.first, best.second);
  return best_cost;
}

void RouteChoice::propose(ArrowPath path, double clearance, double surcharge) {
  const std::vector<Point> line = path.traced();
  const double total = length_of_line(line);
  if (total < kShortestArrow || total + surcharge >= best_cost_) return;
  if (!surroundings_.is_clear(line, clearance)) return;
  const double line_cost = surroundings_.cost_of(line);
  if (line_cost + surcharge >= best_cost_) return;
  const std::optional<double> label = place_label(path);
  if (!label || line_cost + *label + surcharge >= best_cost_) return;
  best_cost_ = line_cost + *label + surcharge;
  uncluttered_ = line_cost + *label - total < kCrossingCost / 2;
  best_ = std::move(path);
}

}  // namespace vc::drawing
