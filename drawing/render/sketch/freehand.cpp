#include "drawing/render/sketch/freehand.h"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <optional>
#include <vector>

namespace vc::drawing::rendering {
namespace {

constexpr double kNibPerWidth = 4.25;
constexpr double kThinning = 0.6;
constexpr double kSmoothing = 0.5;
constexpr double kFollowing = 0.575;  // how far the ink moves towards each new pen position
constexpr double kHalfTurn = std::numbers::pi + 0.0001;  // overlaps, so that caps show no seam
constexpr int kCapSteps = 13;
constexpr int kEndCapSteps = 29;

struct PenSample {
  Point at;
  std::optional<double> pressure;
};

struct InkPoint {
  Point at;
  double pressure = 0;
  Point backward{};  // the unit vector towards the point before
  double step = 0;
  double travelled = 0;
};

Point sideways(Point direction) {
  return {direction.y, -direction.x};
}

// One or two positions are too few to give the stroke a direction and a length.
std::vector<PenSample> pen_samples(std::span<const Point> points,
                                   std::span<const double> pressures) {
  std::vector<PenSample> samples;
  for (std::size_t at = 0; at < points.size(); ++at) {
    const bool known = at < pressures.size() && pressures[at] >= 0;
    samples.push_back({points[at], known ? std::optional(pressures[at]) : std::nullopt});
  }
  if (points.size() == 1) samples.push_back({points[0] + Point{1, 1}, samples[0].pressure});
  if (points.size() == 2) {
    samples.pop_back();
    for (int quarter = 1; quarter <= 4; ++quarter) {
      samples.push_back({between(points[0], points[1], quarter / 4.0), std::nullopt});
    }
  }
  return samples;
}

// The ink lags behind the pen, and ignores its trembling until it has gone a nib's length.
std::vector<InkPoint> ink_points(const std::vector<PenSample>& samples, double nib) {
  std::vector<InkPoint> ink{{samples[0].at, samples[0].pressure.value_or(0.25)}};
  double travelled = 0;
  for (std::size_t index = 1; index < samples.size(); ++index) {
    const Point before = ink.back().at;
    const Point at = between(before, samples[index].at, kFollowing);
    if (at == before) continue;
    const double step = distance(at, before);
    travelled += step;
    if (travelled < nib && index + 1 < samples.size()) continue;
    ink.push_back({at, samples[index].pressure.value_or(0.5), unit(before - at), step, travelled});
  }
  if (ink.size() > 1) ink[0].backward = ink[1].backward;
  return ink;
}

// Walks along the ink and collects its left and right edges.
class InkOutline {
 public:
  InkOutline(std::vector<InkPoint> ink, double nib, bool simulated)
      : ink_(std::move(ink)),
        nib_(nib),
        simulated_(simulated),
        pressure_(ink_[0].pressure),
        backward_(ink_[0].backward) {}

  std::vector<Point> corners() {
    // Starting from an average avoids a blob at the beginning.
    for (const InkPoint& point : std::span(ink_).first(std::min<std::size_t>(ink_.size(), 10))) {
      pressure_ = (pressure_ + pressure_at(point)) / 2;
    }
    if (ink_.size() == 1) return dot_corners();
    for (std::size_t index = 0; index + 1 < ink_.size(); ++index) {
      if (ink_.back().travelled - ink_[index].travelled >= 3) add_edges(index);
    }
    const InkPoint& last = ink_.back();
    const Point offset = sideways(last.backward) * radius_for(pressure_at(last));
    if (is_sharp(last)) {
      add_turn(last);
    } else {
      left_.push_back(last.at - offset);
      right_.push_back(last.at + offset);
    }
    return with_caps(last.at - offset);
  }

 private:
  [[nodiscard]] double pressure_at(const InkPoint& point) const {
    if (!simulated_) return point.pressure;
    const double speed = std::min(1.0, point.step / nib_);
    return std::min(1.0, pressure_ + ((1 - speed - pressure_) * speed * 0.275));
  }

  [[nodiscard]] double radius_for(double pressure) const {
    const double share = 0.5 - (kThinning * (0.5 - pressure));
    return std::max(0.01, nib_ * std::sin(share * std::numbers::pi / 2));
  }

  [[nodiscard]] bool is_sharp(const InkPoint& point) const {
    return dot(point.backward, backward_) < 0 && !just_turned_;
  }

  void add_turn(const InkPoint& point) {
    const Point offset = sideways(backward_) * radius_for(pressure_at(point));
    for (int step = 0; step <= kCapSteps; ++step) {
      const double angle = kHalfTurn * step / kCapSteps;
      left_.push_back(rotated(point.at - offset, point.at, angle));
      right_.push_back(rotated(point.at + offset, point.at, -angle));
    }
  }

  void add_edges(std::size_t index) {
    const InkPoint& point = ink_[index];
    const Point next = ink_[index + 1].backward;
    const double alignment = dot(point.backward, next);
    if (alignment < 0 || is_sharp(point)) {
      add_turn(point);
      just_turned_ = just_turned_ || alignment < 0;
      return;
    }
    just_turned_ = false;
    pressure_ = pressure_at(point);
    backward_ = point.backward;
    const Point offset = sideways(between(next, point.backward, alignment)) * radius_for(pressure_);
    const auto add = [&](std::vector<Point>& edge, Point corner) {
      const Point before = edge.empty() ? ink_[0].at : edge.back();
      if (index <= 1 || distance(before, corner) > nib_ * kSmoothing) edge.push_back(corner);
    };
    add(left_, point.at - offset);
    add(right_, point.at + offset);
  }

  [[nodiscard]] std::vector<Point> dot_corners() const {
    const Point centre = ink_[0].at;
    const Point start = centre + (unit({1, -1}) * radius_for(pressure_at(ink_[0])));
    std::vector<Point> ring;
    for (int step = 1; step <= kCapSteps; ++step) {
      ring.push_back(rotated(start, centre, 2 * kHalfTurn * step / kCapSteps));
    }
    return ring;
  }

  [[nodiscard]] std::vector<Point> with_caps(Point end_cap_start) const {
    std::vector<Point> ring = left_;
    // A turn and a half covers the end even if the stroke bends sharply there.
    for (int step = 1; step <= kEndCapSteps; ++step) {
      ring.push_back(rotated(end_cap_start, ink_.back().at, 3 * kHalfTurn * step / kEndCapSteps));
    }
    ring.insert(ring.end(), right_.rbegin(), right_.rend());
    for (int step = 1; step <= kCapSteps; ++step) {
      ring.push_back(rotated(right_.front(), ink_[0].at, kHalfTurn * step / kCapSteps));
    }
    return ring;
  }

  std::vector<InkPoint> ink_;
  double nib_;
  bool simulated_;
  double pressure_;
  Point backward_;
  bool just_turned_ = false;
  std::vector<Point> left_, right_;
};

}  // namespace

Path freehand_outline(std::span<const Point> points, std::span<const double> pressures,
                      double stroke_width) {
  Path path;
  const double nib = stroke_width * kNibPerWidth;
  if (points.empty() || nib <= 0) return path;
  const std::vector<Point> ring =
      InkOutline(ink_points(pen_samples(points, pressures), nib), nib, pressures.empty()).corners();
  path.move_to(ring.front());
  for (std::size_t at = 0; at < ring.size(); ++at) {
    path.quadratic_to(ring[at], midpoint(ring[at], ring[(at + 1) % ring.size()]));
  }
  return path;
}

}  // namespace vc::drawing::rendering
