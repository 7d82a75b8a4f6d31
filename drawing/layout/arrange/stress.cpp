#include "drawing/layout/arrange/stress.h"

#include <limits>
#include <queue>

namespace vc::drawing {
namespace {

constexpr std::size_t kMostPointsInFull = 130;
constexpr std::size_t kNearestHeeded = 50;
constexpr std::size_t kLandmarks = 40;

using Reached = std::pair<double, std::size_t>;  // distance, point

class PathLengths {
 public:
  PathLengths(std::size_t points, const std::vector<Spring>& springs)
      : neighbours_(points), best_(points, kFar) {
    for (const Spring& spring : springs) {
      neighbours_[spring.from].emplace_back(spring.length, spring.to);
      neighbours_[spring.to].emplace_back(spring.length, spring.from);
    }
  }

  // Up to `count` other points, the nearest first.
  std::vector<Reached> nearest(std::size_t start, std::size_t count) {
    std::vector<Reached> found;
    std::vector<std::size_t> touched{start};
    std::priority_queue<Reached, std::vector<Reached>, std::greater<>> queue;
    queue.emplace(best_[start] = 0, start);
    while (!queue.empty() && found.size() < count) {
      const auto [so_far, point] = queue.top();
      queue.pop();
      if (so_far > best_[point]) continue;
      if (point != start) found.emplace_back(so_far, point);
      // Round a hub, each start takes its own share of the spokes.
      const std::vector<Reached>& around = neighbours_[point];
      for (std::size_t i = 0; i < std::min(around.size(), count); ++i) {
        const auto& [step, next] = around[(start + i) % around.size()];
        if (so_far + step >= best_[next]) continue;
        touched.push_back(next);
        queue.emplace(best_[next] = so_far + step, next);
      }
    }
    for (const std::size_t point : touched) best_[point] = kFar;
    return found;
  }

 private:
  static constexpr double kFar = std::numeric_limits<double>::max();
  std::vector<std::vector<Reached>> neighbours_;
  std::vector<double> best_;
};

void level_longest_axis(std::vector<Point>& points) {
  Point mean;
  for (const Point point : points) mean = mean + (point * (1 / static_cast<double>(points.size())));
  Point doubled;  // points at twice the angle of the axis
  for (Point& point : points) {
    point = point - mean;
    doubled = doubled + Point{(point.x * point.x) - (point.y * point.y), 2 * point.x * point.y};
  }
  const Point halfway = unit(doubled) + Point{1, 0};
  const Point axis = length(halfway) < 1e-9 ? Point{0, 1} : unit(halfway);
  for (Point& point : points) point = {dot(axis, point), cross(axis, point)};
  // The first node reads best at the top left.
  const Point signs{points.front().x > 0 ? -1.0 : 1.0, points.front().y > 0 ? -1.0 : 1.0};
  for (Point& point : points) point = {point.x * signs.x, point.y * signs.y};
}

}  // namespace

StressModel::StressModel(std::size_t points, const std::vector<Spring>& springs) : points_(points) {
  const auto add = [&](std::size_t point, std::size_t other, double apart, double share,
                       bool mutual) {
    terms_.push_back({static_cast<std::uint32_t>(point), static_cast<std::uint32_t>(other), apart,
                      share / (apart * apart), mutual});
  };
  // Edges count for more than other pairs. That sets the neighbours of a hub on one even ring.
  constexpr double kSpringShare = 4;
  for (const Spring& spring : springs)
    add(spring.from, spring.to, spring.length, kSpringShare, true);
  PathLengths paths(points, springs);
  const bool in_full = points <= kMostPointsInFull;
  const std::size_t everything = points + (2 * springs.size());
  for (std::size_t point = 0; point < points; ++point) {
    for (const auto& [apart, other] : paths.nearest(point, in_full ? everything : kNearestHeeded)) {
      if (!in_full || other > point) add(point, other, apart, 1, true);
    }
  }
  if (in_full) return;
  // Each landmark is as far as can be from those before it.
  std::vector<double> to_landmark(points, std::numeric_limits<double>::max());
  const double share = static_cast<double>(points) / (2 * kLandmarks);
  for (std::size_t count = 0, landmark = 0; count < kLandmarks; ++count) {
    to_landmark[landmark] = 0;
    for (const auto& [apart, point] : paths.nearest(landmark, everything)) {
      add(point, landmark, apart, share, false);
      to_landmark[point] = std::min(to_landmark[point], apart);
    }
    landmark =
        static_cast<std::size_t>(std::ranges::max_element(to_landmark) - to_landmark.begin());
  }
}

std::vector<Point> StressModel::relax(SeededRandom& random, const Progress& progress) {
  constexpr double kCooling = 0.72;
  constexpr std::size_t kUsualSteps = 40;
  std::vector<Point> points(points_);
  if (terms_.empty()) return points;
  const auto [lightest, heaviest] = std::ranges::minmax(terms_, {}, &Term::weight);
  for (Point& point : points) {
    point.x = random.between(0, lightest.length);
    point.y = random.between(0, lightest.length);
  }
  std::size_t steps = 0;
  for (double step = 1 / lightest.weight; step * heaviest.weight > 0.01; step *= kCooling) {
    if (progress.cancelled()) break;
    progress.report("Spreading the nodes", steps++, kUsualSteps);
    random.shuffle(terms_);
    for (const Term& term : terms_) {
      const Point apart = points[term.point] - points[term.other];
      const double now = std::max(length(apart), 1e-6);
      const Point move =
          apart * (std::min(1.0, step * term.weight) * (term.length - now) / (2 * now));
      points[term.point] = points[term.point] + move;
      if (term.mutual) points[term.other] = points[term.other] - move;
    }
  }
  level_longest_axis(points);
  return points;
}

}  // namespace vc::drawing
