#include "drawing/route/detour.h"

#include <array>
#include <map>
#include <queue>
#include <set>
#include <tuple>

namespace vc::drawing {
namespace {

// A* over the corners of the shapes, with moves checked only when they are about to be taken. A
// move that proves blocked is replaced by moves to the corners of what blocked it.
class DetourSearch {
 public:
  DetourSearch(const Surroundings& surroundings, Point from, Point to, double clearance)
      : surroundings_(surroundings), clearance_(clearance), stops_{{from, 0, kStart, true}, {to}} {}

  std::optional<std::vector<Point>> run() {
    constexpr std::size_t kMostMoves = 200'000;
    offer(kStart, kGoal);
    while (!moves_.empty() && offered_.size() < kMostMoves) {
      const auto [estimate, from, to] = moves_.top();
      moves_.pop();
      if (stops_[to].reached) continue;
      const LineSegment move{stops_[from].point, stops_[to].point};
      if (const std::optional<Box> shape = surroundings_.blocker(move, clearance_)) {
        offer_corners(from, *shape);
        continue;
      }
      stops_[to].reached = true;
      stops_[to].previous = from;
      stops_[to].travelled = stops_[from].travelled + distance(move.from, move.to);
      if (to == kGoal) return corners();
      offer(to, kGoal);
      offer_corners(to, stops_[to].shape);
    }
    return std::nullopt;
  }

 private:
  static constexpr std::size_t kStart = 0;
  static constexpr std::size_t kGoal = 1;
  // Overrating the rest of the way finds a nearly shortest path in far fewer moves.
  static constexpr double kGreed = 1.3;

  struct Stop {
    Point point;
    double travelled = 0;
    std::size_t previous = kStart;
    bool reached = false;
    Box shape{};
  };
  using Move = std::tuple<double, std::size_t, std::size_t>;

  void offer(std::size_t from, std::size_t to) {
    if (stops_[to].reached || !offered_.emplace(from, to).second) return;
    const Point point = stops_[to].point;
    moves_.emplace(stops_[from].travelled + distance(stops_[from].point, point) +
                       (kGreed * distance(point, stops_[kGoal].point)),
                   from, to);
  }

  void offer_corners(std::size_t from, Box shape) {
    const Box around = shape.grown(clearance_ + 1);
    const std::array<Point, 4> corners{{{around.x, around.y},
                                        {around.right(), around.y},
                                        {around.right(), around.bottom()},
                                        {around.x, around.bottom()}}};
    for (const Point corner : corners) {
      if (surroundings_.source().bounds().grown(kArrowGap + 1).holds(corner) ||
          surroundings_.target().bounds().grown(kArrowGap + 1).holds(corner)) {
        continue;
      }
      const auto [entry, is_new] = stop_at_.try_emplace({corner.x, corner.y}, stops_.size());
      if (is_new) stops_.push_back({.point = corner, .shape = shape});
      offer(from, entry->second);
    }
  }

  // The stops of the path, less those that a straight line can skip.
  [[nodiscard]] std::vector<Point> corners() const {
    std::vector<Point> kept;
    Point later = stops_[kGoal].point;
    for (std::size_t stop = stops_[kGoal].previous; stop != kStart; stop = stops_[stop].previous) {
      if (!surroundings_.blocker({stops_[stops_[stop].previous].point, later}, clearance_))
        continue;
      later = kept.emplace_back(stops_[stop].point);
    }
    std::ranges::reverse(kept);
    return kept;
  }

  const Surroundings& surroundings_;
  double clearance_;
  std::vector<Stop> stops_;
  std::map<std::pair<double, double>, std::size_t> stop_at_;
  std::set<std::pair<std::size_t, std::size_t>> offered_;
  std::priority_queue<Move, std::vector<Move>, std::greater<>> moves_;
};

}  // namespace

std::optional<std::vector<Point>> find_detour(const Surroundings& surroundings, Point from,
                                              Point to, double clearance) {
  if (surroundings.blocker({to, to}, clearance)) return std::nullopt;
  return DetourSearch(surroundings, from, to, clearance).run();
}

}  // namespace vc::drawing
