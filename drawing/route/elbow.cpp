#include <array>
#include <queue>
#include <utility>

#include "drawing/route/proposals.h"

namespace vc::drawing {
namespace {

constexpr std::array<Point, 4> kCompass{{{1, 0}, {0, 1}, {-1, 0}, {0, -1}}};
constexpr double kElbowBendCost = 70;
// Overrating the rest of the way spares most of the search. In a thicket, where crossings cost more
// than the way itself, it takes much more to do so.
constexpr double kElbowGreed = 1.3;
constexpr double kThicketGreed = 4;
constexpr std::size_t kLinesInAThicket = 100;
constexpr double kLaneDistance = 16;
constexpr std::size_t kMostGridPoints = 12'000;

struct ElbowSpace {
  double clearance;  // from other shapes
  double lead;       // the straight run out of the source
  double trail;      // the straight run into the target, which carries the arrowhead
  double margin;     // how far beyond its ends the route may stray
};

// A place where an arrow may meet a shape, with the straight run that leads away from it.
struct Attachment {
  Point end;
  Point outside;
  std::size_t heading;  // outward, into kCompass
  double cost;

  // Whether a route can join the run here, with room left for an arrowhead.
  [[nodiscard]] bool leads_through(Point point) const {
    constexpr double kShortestRun = 20;
    const Point outward = kCompass.at(heading);
    return point == outside ||
           (cross(point - outside, outward) == 0 && dot(point - outside, outward) < 0 &&
            dot(point - end, outward) >= kShortestRun);
  }
};

// The offsets from the middle of a side that are worth trying: the middle, beside it, and
// opposite the other shape.
std::vector<double> attachment_offsets(const Figure& figure, double side, double opposite) {
  std::vector<double> offsets{0};
  if (figure.angle != 0) return offsets;
  const double most = figure.form == Form::rectangle ? (side / 2) - 10 : side * 0.3;
  for (const double offset : {opposite, 16.0, -16.0, 34.0, -34.0}) {
    if (offset != 0 && std::abs(offset) <= most) offsets.push_back(offset);
  }
  return offsets;
}

std::vector<Attachment> attachments_of(const Surroundings& surroundings, const Figure& figure,
                                       Point other, double run, Point flow) {
  std::vector<Attachment> attachments;
  const Box bounds = figure.bounds();
  const Point centre = bounds.centre();
  for (std::size_t heading = 0; heading < kCompass.size(); ++heading) {
    const Point outward = kCompass[heading];
    const bool level = outward.y == 0;
    const double half = (level ? bounds.width : bounds.height) / 2;
    const double opposite = level ? other.y - centre.y : other.x - centre.x;
    const double off_flow = dot(outward, flow) == 0 && figure.form != Form::diamond ? 25 : 0;
    for (const double offset :
         attachment_offsets(figure, level ? bounds.height : bounds.width, opposite)) {
      const Point inside = centre + (level ? Point{0, offset} : Point{offset, 0});
      const LineSegment stub{arrow_end(figure, inside, outward), inside + (outward * (half + run))};
      if (surroundings.blocker(stub, 4)) continue;
      const double off_centre = offset == 0 ? 0 : 20 + (1.2 * std::abs(offset));
      attachments.push_back({stub.from, stub.to, heading,
                             surroundings.cost_of({stub.from, stub.to}) + off_flow +
                                 (off_centre * (figure.form == Form::diamond ? 3 : 1))});
    }
  }
  return attachments;
}

// The lines along one axis on which a route may run.
class GridLines {
 public:
  void add(double at) { lines_.push_back(at); }
  // Adds a line unless it adds little to those there are.
  void add_if_apart(double at) {
    if (std::ranges::none_of(lines_, [&](double line) { return std::abs(line - at) < 5; })) add(at);
  }
  void finish() {
    std::ranges::sort(lines_);
    lines_.erase(std::unique(lines_.begin(), lines_.end()), lines_.end());
  }
  [[nodiscard]] std::size_t size() const { return lines_.size(); }
  [[nodiscard]] double operator[](std::size_t index) const { return lines_[index]; }
  [[nodiscard]] std::size_t index_of(double at) const {
    return static_cast<std::size_t>(std::ranges::lower_bound(lines_, at) - lines_.begin());
  }

 private:
  std::vector<double> lines_;
};

// A* over the crossings of the lines that run beside shapes and arrows. A state is a grid point
// and the heading in which it was reached.
class ElbowSearch {
 public:
  ElbowSearch(const Surroundings& surroundings, Point flow, const ElbowSpace& room)
      : surroundings_(surroundings),
        room_(room),
        source_(surroundings.source().bounds()),
        target_(surroundings.target().bounds()),
        exits_(
            attachments_of(surroundings, surroundings.source(), target_.centre(), room.lead, flow)),
        entries_(attachments_of(surroundings, surroundings.target(), source_.centre(), room.trail,
                                flow)) {}

  // Shapes that face each other need no search, however close they are.
  void propose_straight(RouteChoice& choice) const {
    for (const Attachment& exit : exits_) {
      for (const Attachment& entry : entries_) {
        const Point span = entry.end - exit.end;
        const Point outward = kCompass[exit.heading];
        if (entry.heading != (exit.heading + 2) % 4 || dot(span, outward) <= 0) continue;
        if (std::abs(cross(span, outward)) > 1e-6) continue;
        choice.propose({{exit.end, exit.end + (outward * dot(span, outward))}, PathStyle::elbow},
                       room_.clearance / 2, (exit.cost + entry.cost) / 4);
      }
    }
  }

  void propose_bent(RouteChoice& choice) {
    if (exits_.empty() || entries_.empty() || !lay_grid()) return;
    std::vector<Point> points = corners_of(search());
    if (points.empty()) return;
    const double bends = static_cast<double>(points.size()) - 2;
    choice.propose({std::move(points), PathStyle::elbow}, 2, bends * kElbowBendCost);
  }

 private:
  struct Visit {
    double cost = std::numeric_limits<double>::max();
    std::uint32_t previous = 0;  // a state, or else the number of states plus the index of an exit
    bool done = false;
  };

  void add_lines_round(const Box& box) {
    for (const double x : {box.x, box.right()}) columns_.add_if_apart(x);
    for (const double y : {box.y, box.bottom()}) rows_.add_if_apart(y);
  }

  bool lay_grid() {
    const Box window = source_.united(target_).grown(room_.margin);
    const std::vector<Box> shapes = surroundings_.shapes_in(window);
    if (shapes.size() > kMostGridPoints / 50) return false;
    for (const auto* attachments : {&exits_, &entries_}) {
      for (const Attachment& attachment : *attachments) {
        columns_.add(attachment.outside.x);
        rows_.add(attachment.outside.y);
      }
    }
    add_lines_round(window);
    for (const Box& shape : shapes) add_lines_round(shape.grown(room_.clearance + 5));
    for (const Box& text : surroundings_.texts_in(window)) add_lines_round(text.grown(12));
    const std::vector<LineSegment> lines = surroundings_.lines_in(window);
    if (lines.size() >= kLinesInAThicket) greed_ = kThicketGreed;
    for (const LineSegment& line : lines) {
      if (columns_.size() * rows_.size() > kMostGridPoints / 2) break;
      if (line.from.x != line.to.x && line.from.y != line.to.y) continue;
      add_lines_round(Box::spanning(line.from, line.to).grown(kLaneDistance));
    }
    columns_.finish();
    rows_.finish();
    return columns_.size() * rows_.size() <= 2 * kMostGridPoints;
  }

  [[nodiscard]] std::size_t cell_at(Point point) const {
    return (rows_.index_of(point.y) * columns_.size()) + columns_.index_of(point.x);
  }
  [[nodiscard]] Point point_of(std::size_t cell) const {
    return {columns_[cell % columns_.size()], rows_[cell / columns_.size()]};
  }
  [[nodiscard]] std::optional<std::size_t> next_cell(std::size_t cell, std::size_t heading) const {
    const std::size_t width = columns_.size();
    const std::array<bool, 4> at_border{cell % width == width - 1, cell / width == rows_.size() - 1,
                                        cell % width == 0, cell < width};
    if (at_border[heading]) return std::nullopt;
    return std::array{cell + 1, cell + width, cell - 1, cell - width}[heading];
  }

  // Negative if the step is blocked. Each is worked out once.
  double step_cost(std::size_t cell, std::size_t next, std::size_t heading) {
    double& cost = step_costs_[(cell * 4) + heading];
    if (cost != 0) return cost;
    const LineSegment step{point_of(cell), point_of(next)};
    const double own_margin = std::min(room_.lead, room_.trail) - 1;
    const bool blocked = cuts(step, source_.grown(own_margin)) ||
                         cuts(step, target_.grown(own_margin)) ||
                         surroundings_.blocker(step, room_.clearance);
    return cost = blocked ? -1 : distance(step.from, step.to) + surroundings_.clutter(step);
  }

  void reach(std::size_t state, double cost, std::size_t previous) {
    if (cost >= visits_[state].cost) return;
    visits_[state] = {cost, static_cast<std::uint32_t>(previous)};
    const Point point = point_of(state / 4);
    const Box goal = target_.grown(room_.trail);
    const double rest = std::max({0.0, goal.x - point.x, point.x - goal.right()}) +
                        std::max({0.0, goal.y - point.y, point.y - goal.bottom()});
    frontier_.emplace(cost + (greed_ * rest), state);
  }

  void expand(std::size_t state) {
    const std::size_t cell = state / 4;
    for (const std::size_t turn : {0U, 1U, 3U}) {
      const std::size_t heading = (state + turn) % 4;
      const std::optional<std::size_t> next = next_cell(cell, heading);
      if (!next) continue;
      const double cost = step_cost(cell, *next, heading);
      if (cost < 0) continue;
      reach((*next * 4) + heading, visits_[state].cost + cost + (turn == 0 ? 0 : kElbowBendCost),
            state);
    }
  }

  std::vector<Point> search() {
    visits_.resize(columns_.size() * rows_.size() * 4);
    step_costs_.resize(visits_.size());
    for (std::size_t i = 0; i < exits_.size(); ++i) {
      reach((cell_at(exits_[i].outside) * 4) + exits_[i].heading, exits_[i].cost,
            visits_.size() + i);
    }
    double best_cost = std::numeric_limits<double>::max();
    std::optional<std::pair<std::size_t, Point>> best;
    while (!frontier_.empty() && frontier_.top().first < best_cost) {
      const std::size_t state = frontier_.top().second;
      frontier_.pop();
      if (std::exchange(visits_[state].done, true)) continue;
      const Point point = point_of(state / 4);
      for (const Attachment& entry : entries_) {
        if (!entry.leads_through(point) || entry.heading == state % 4) continue;
        const bool head_on = (entry.heading + 2) % 4 == state % 4;
        const double cost = visits_[state].cost + entry.cost + (head_on ? 0 : kElbowBendCost);
        if (cost >= best_cost) continue;
        best_cost = cost;
        best = {state, entry.end};
      }
      expand(state);
    }
    return best ? trace_back(best->first, best->second) : std::vector<Point>{};
  }

  [[nodiscard]] std::vector<Point> trace_back(std::size_t state, Point end) const {
    std::vector<Point> points{end};
    for (; state < visits_.size(); state = visits_[state].previous) {
      points.push_back(point_of(state / 4));
    }
    points.push_back(exits_[state - visits_.size()].end);
    std::ranges::reverse(points);
    return points;
  }

  using Estimate = std::pair<double, std::size_t>;

  const Surroundings& surroundings_;
  ElbowSpace room_;
  Box source_;
  Box target_;
  std::vector<Attachment> exits_;
  std::vector<Attachment> entries_;
  double greed_ = kElbowGreed;
  GridLines columns_;
  GridLines rows_;
  std::vector<Visit> visits_;
  std::vector<double> step_costs_;
  std::priority_queue<Estimate, std::vector<Estimate>, std::greater<>> frontier_;
};

}  // namespace

void propose_elbow(const Surroundings& surroundings, Point flow, RouteChoice& choice) {
  const Size label = surroundings.label();
  const double for_label = std::ceil(std::max(label.width, label.height) / 2) + 8;
  std::vector<ElbowSpace> rooms{{12, 22, 36, 160}};
  if (!label.empty()) rooms.push_back({for_label, for_label + 14, for_label + 28, 200 + for_label});
  rooms.push_back({4, 12, 18, 400});
  for (const ElbowSpace& room : rooms) {
    ElbowSearch search(surroundings, flow, room);
    search.propose_straight(choice);
    if (choice.is_uncluttered()) return;
    search.propose_bent(choice);
    // A second, roomier search is worth its time only to find a better place for a label.
    if (choice.is_uncluttered() || (choice.best() && (label.empty() || room.clearance != 12)))
      return;
  }
}

}  // namespace vc::drawing
