#include "drawing/route/surroundings.h"

namespace vc::drawing {
namespace {

constexpr double kLabelMargin = 4;
constexpr double kHugDistance = 9;
constexpr double kHugCostPerPixel = 8;
constexpr double kThroughTextCost = 400;
constexpr double kFrameSideCost = 20;

// For how long two segments run so close together that they read as one.
double hugging_length(const LineSegment& a, const LineSegment& b) {
  const Point along = unit(a.to - a.from);
  const Point start = b.from - a.from;
  const Point end = b.to - a.from;
  const double first = dot(along, start);
  const double last = dot(along, end);
  const double low = std::max(0.0, std::min(first, last));
  const double high = std::min(distance(a.from, a.to), std::max(first, last));
  if (high <= low) return 0;
  const double slope = (cross(along, end) - cross(along, start)) / (last - first);
  const auto away = [&](double at) {
    return std::abs(cross(along, start) + ((at - first) * slope));
  };
  const bool hugs = std::abs(slope) < 0.05 && std::max(away(low), away(high)) < kHugDistance;
  return hugs ? high - low : 0;
}

}  // namespace

Surroundings::Surroundings(const Diagram& diagram, bool mind_arrows)
    : diagram_(diagram), mind_arrows_(mind_arrows) {
  for (const DiagramNode& node : diagram.nodes) {
    shape_index_.add(shapes_.emplace_back(node.figure.bounds()));
  }
  for (std::size_t index = 0; index < diagram.frames.size(); ++index) {
    const DiagramFrame& frame = diagram.frames[index];
    if (frame.box.size().empty()) continue;
    if (!frame.title.empty()) add_text(frame.title_box());
    if (frame.title_inside) shape_index_.add(shapes_.emplace_back(frame.box));
    const std::vector<Point> corners = Figure{frame.box}.outline();
    for (std::size_t i = 0; i < corners.size(); ++i) {
      add_line({corners[i], corners[(i + 1) % corners.size()]});
    }
    side_frames_.resize(lines_.size(), index);
  }
  for (const DiagramEdge& edge : diagram.edges) add_routed(edge);
}

void Surroundings::add_text(const Box& box) {
  text_index_.add(texts_.emplace_back(box));
}

void Surroundings::add_line(const LineSegment& segment) {
  if (mind_arrows_) line_index_.add(lines_.emplace_back(segment));
}

void Surroundings::add_routed(const DiagramEdge& edge) {
  if (edge.path.points.empty()) return;
  if (!edge.label.empty()) add_text(label_box(edge));
  if (!mind_arrows_) return;
  const std::vector<Point> line = corners_of(edge.path.traced());
  for (std::size_t i = 0; i + 1 < line.size(); ++i) add_line({line[i], line[i + 1]});
}

void Surroundings::focus_on(const DiagramEdge& edge) {
  from_ = edge.from;
  to_ = edge.to;
  source_ = diagram_.nodes[from_].figure;
  target_ = diagram_.nodes[to_].figure;
  label_ = edge.label;
}

bool Surroundings::is_frame(std::size_t node) const {
  return !diagram_.nodes[node].solid && diagram_.nodes[node].frame;
}

bool Surroundings::holds_an_end(std::size_t frame) const {
  return is_within(diagram_, diagram_.nodes[from_].frame, frame) ||
         is_within(diagram_, diagram_.nodes[to_].frame, frame);
}

bool Surroundings::is_in_the_way(std::size_t shape) const {
  const auto surrounds = [&](std::size_t end) {
    return is_frame(end) ? shapes_[shape].holds(shapes_[end])
                         : shapes_[shape].holds(shapes_[end].centre());
  };
  if (surrounds(from_) || surrounds(to_)) return false;
  // What a frame holds is behind its side, and the arrow does not start from its centre.
  const auto hides = [&](std::size_t end, std::size_t other) {
    return is_frame(end) && shapes_[end].holds(shapes_[shape]) &&
           (end == other || !shapes_[end].holds(shapes_[other]));
  };
  if (hides(from_, to_) || hides(to_, from_)) return false;
  return shape >= diagram_.nodes.size() || diagram_.nodes[shape].solid;
}

std::optional<Box> Surroundings::blocker(const LineSegment& segment, double clearance) const {
  std::optional<Box> found;
  shape_index_.any_along(segment, clearance, [&](std::size_t node) {
    if (cuts(segment, shapes_[node].grown(clearance)) && is_in_the_way(node)) found = shapes_[node];
    return found.has_value();
  });
  return found;
}

bool Surroundings::is_clear(const std::vector<Point>& line, double clearance) const {
  for (std::size_t i = 0; i + 1 < line.size(); ++i) {
    if (blocker({line[i], line[i + 1]}, clearance)) return false;
  }
  return true;
}

bool Surroundings::has_room_for(const Box& box) const {
  const Box padded = box.grown(kLabelMargin);
  const auto is_zone = [&](std::size_t node) {
    const auto surrounds = [&](std::size_t end) {
      return (diagram_.nodes[end].solid || is_frame(end)) &&
             shapes_[node].grown(-1).holds(shapes_[end]);
    };
    return surrounds(from_) || surrounds(to_);
  };
  const auto on_shape = [&](std::size_t node) {
    if (!padded.overlaps(shapes_[node])) return false;
    if (node >= diagram_.nodes.size()) return is_in_the_way(node);
    const bool is_end_frame = (node == from_ || node == to_) && is_frame(node);
    return (diagram_.nodes[node].solid || is_end_frame) && !is_zone(node);
  };
  const auto on_text = [&](std::size_t text) { return padded.overlaps(texts_[text]); };
  return !shape_index_.any_near(padded, on_shape) && !text_index_.any_near(padded, on_text);
}

// An arrow has to leave its own frame, but has no business in a stranger's.
double Surroundings::crossing_cost(std::size_t line) const {
  const bool is_own_frame = line < side_frames_.size() && holds_an_end(side_frames_[line]);
  return is_own_frame ? kFrameSideCost : kCrossingCost;
}

double Surroundings::clutter(const LineSegment& segment) const {
  if (!mind_arrows_) return 0;
  double cost = 0;
  const Box reach = Box::spanning(segment.from, segment.to).grown(kHugDistance);
  line_index_.each_along(segment, kHugDistance, [&](std::size_t item) {
    const LineSegment& line = lines_[item];
    if (!cuts(line, reach)) return;
    cost += kHugCostPerPixel * hugging_length(segment, line);
    const std::optional<Point> meeting = meeting_point(segment, line);
    // A crossing at a joint belongs to the segment that ends there.
    if (meeting && distance(*meeting, segment.from) > 1e-6) {
      cost += crossing_cost(item);
    }
  });
  text_index_.each_along(segment, kLabelMargin, [&](std::size_t text) {
    const Box padded = texts_[text].grown(kLabelMargin);
    if (cuts(segment, padded) && !padded.holds(segment.from)) cost += kThroughTextCost;
  });
  return cost;
}

double Surroundings::cost_of(const std::vector<Point>& line) const {
  double cost = 0;
  for (std::size_t i = 0; i + 1 < line.size(); ++i) {
    cost += distance(line[i], line[i + 1]) + clutter({line[i], line[i + 1]});
  }
  return cost;
}

double Surroundings::clutter_under(const Box& box) const {
  const Box padded = box.grown(kLabelMargin);
  double cost = 0;
  line_index_.each_near(padded, [&](std::size_t item) {
    if (!cuts(lines_[item], padded)) return;
    cost = std::max(cost, item < side_frames_.size() ? kThroughTextCost / 4 : kThroughTextCost);
  });
  return cost;
}

std::vector<Box> Surroundings::shapes_in(const Box& window) const {
  std::vector<Box> found;
  shape_index_.each_near(window, [&](std::size_t node) {
    if (window.overlaps(shapes_[node]) && is_in_the_way(node)) found.push_back(shapes_[node]);
  });
  return found;
}

std::vector<Box> Surroundings::texts_in(const Box& window) const {
  std::vector<Box> found;
  text_index_.each_near(window, [&](std::size_t text) {
    if (window.overlaps(texts_[text])) found.push_back(texts_[text]);
  });
  return found;
}

std::vector<LineSegment> Surroundings::lines_in(const Box& window) const {
  std::vector<LineSegment> found;
  line_index_.each_near(window, [&](std::size_t item) {
    if (cuts(lines_[item], window)) found.push_back(lines_[item]);
  });
  return found;
}

Point arrow_end(const Figure& figure, Point inside, Point direction) {
  if (figure.box.size().empty()) return inside;
  const Point outward = unit(direction);
  return figure.exit_point(inside, outward) + (outward * kArrowGap);
}

}  // namespace vc::drawing
