#include "drawing/geometry/spot_search.h"
#include "drawing/route/detour.h"
#include "drawing/route/proposals.h"

namespace vc::drawing {
namespace {

constexpr double kLineClearance = 8;

// The path from outline to outline by way of these points.
ArrowPath path_via(const Surroundings& surroundings, std::vector<Point> points, PathStyle style) {
  const Point source = surroundings.source().box.centre();
  const Point target = surroundings.target().box.centre();
  const Point first = points.empty() ? target : points.front();
  const Point last = points.empty() ? source : points.back();
  points.insert(points.begin(), arrow_end(surroundings.source(), source, first - source));
  points.push_back(arrow_end(surroundings.target(), target, last - target));
  return {std::move(points), style};
}

bool is_on_an_end(const Surroundings& surroundings, Point point) {
  return surroundings.source().bounds().grown(2 * kArrowGap).holds(point) ||
         surroundings.target().bounds().grown(2 * kArrowGap).holds(point);
}

// Adds points on long stretches, because a Catmull-Rom curve swings wide where a long segment
// meets a short one.
std::vector<Point> evened_out(const std::vector<Point>& points) {
  constexpr double kLongStretch = 320;
  constexpr double kLeadIn = 90;
  std::vector<Point> even{points.front()};
  for (std::size_t i = 1; i < points.size(); ++i) {
    if (distance(points[i - 1], points[i]) > kLongStretch) {
      const Point lead = unit(points[i] - points[i - 1]) * kLeadIn;
      if (i > 1) even.push_back(points[i - 1] + lead);
      if (i + 1 < points.size()) even.push_back(points[i] - lead);
    }
    even.push_back(points[i]);
  }
  return even;
}

}  // namespace

void propose_direct(const Surroundings& surroundings, double bow, RouteChoice& choice) {
  constexpr double kBendCost = 60;
  const ArrowPath straight = path_via(surroundings, {}, PathStyle::sharp);
  const Point between = surroundings.target().box.centre() - surroundings.source().box.centre();
  const Point start = straight.points.front();
  const Point span = straight.points.back() - start;
  const Point right = unit({-between.y, between.x});
  const auto propose_arc = [&](double share, double offset, double surcharge) {
    const Point apex = start + (span * share) + (right * offset);
    if (is_on_an_end(surroundings, apex)) return;
    choice.propose(path_via(surroundings, {apex}, PathStyle::rounded), kLineClearance, surcharge);
  };
  if (bow != 0) propose_arc(0.5, bow, 0);
  if (dot(span, between) > 0)
    choice.propose(straight, kLineClearance, bow == 0 ? 0 : 2 * kBendCost);
  const double widest = std::max(130.0, length(span) / 2);
  for (const double offset : {24, 44, 68, 96, 130, 170, 220}) {
    if (choice.is_uncluttered() || offset > widest) return;
    for (const double share : {0.5, 0.33, 0.67}) {
      const double surcharge = kBendCost + offset + (share == 0.5 ? 0 : 20);
      propose_arc(share, bow + offset, surcharge);
      propose_arc(share, bow - offset, surcharge);
    }
  }
}

void propose_detour(const Surroundings& surroundings, RouteChoice& choice) {
  constexpr double kDetourCost = 150;
  const Point source = surroundings.source().box.centre();
  const Point target = surroundings.target().box.centre();
  for (const double clearance : {18.0, 6.0}) {
    const auto corners = find_detour(surroundings, source, target, clearance);
    if (!corners || corners->empty()) continue;
    const ArrowPath path = path_via(surroundings, *corners, PathStyle::sharp);
    choice.propose({path.points, PathStyle::rounded}, 3, kDetourCost);
    choice.propose({evened_out(path.points), PathStyle::rounded}, 3, kDetourCost + 20);
    choice.propose(path, 3, 2 * kDetourCost);
    if (choice.best()) return;
  }
}

ArrowPath route_by_free_spot(const Surroundings& surroundings) {
  constexpr double kMargin = 10;
  const Point source = surroundings.source().box.centre();
  const Point target = surroundings.target().box.centre();
  const Point middle = midpoint(source, target);
  const auto room_at = [&](Point spot) {
    return Box::around(spot, surroundings.label()).grown(kMargin);
  };
  const Point spot = cheapest_spot(middle, 20, [&](Point candidate) -> std::optional<double> {
                       if (!surroundings.has_room_for(room_at(candidate))) return std::nullopt;
                       if (is_on_an_end(surroundings, candidate)) return std::nullopt;
                       return surroundings.clutter_under(room_at(candidate)) / 4;
                     }).value_or(middle);

  const Point outward = spot - middle;
  const Point along = source == target ? Point{-outward.y, outward.x} : target - source;
  const Point leave = Figure{room_at(spot).grown(-kMargin / 2)}.exit_point(spot, unit(along));
  const Point enter = spot - (leave - spot);
  const auto corners_between = [&](Point from, Point to) {
    for (const double clearance : {8.0, 2.0, 0.0}) {
      if (auto corners = find_detour(surroundings, from, to, clearance)) return *corners;
    }
    return std::vector<Point>{};
  };
  std::vector<Point> points = corners_between(source, enter);
  const std::size_t label_segment = points.size() + 1;
  points.insert(points.end(), {enter, leave});
  for (const Point corner : corners_between(leave, target)) points.push_back(corner);
  ArrowPath path = path_via(surroundings, std::move(points), PathStyle::sharp);
  if (!surroundings.label().empty()) path.centre_label_on(label_segment, spot);
  return path;
}

}  // namespace vc::drawing
