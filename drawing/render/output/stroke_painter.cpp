#include "drawing/render/output/stroke_painter.h"

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <utility>

namespace vc::drawing::rendering {
namespace {

constexpr double kFlatness = 0.08;  // in pixels
constexpr double kMostPiecesInCurve = 1000;
constexpr std::size_t kWorkBetweenClockReads = 1 << 22;

// The shares of the way along a line between which it is inside `box`. Empty if first >= second.
std::pair<double, double> part_within(Point from, Point along, const Box& box) {
  std::pair<double, double> part{0, 1};
  const auto cut = [&](double start, double change, double low, double high) {
    if (change == 0) {
      if (start < low || start > high) part.second = 0;
      return;
    }
    const double enters = ((change > 0 ? low : high) - start) / change;
    const double leaves = ((change > 0 ? high : low) - start) / change;
    part = {std::max(part.first, enters), std::min(part.second, leaves)};
  };
  cut(from.x, along.x, box.x, box.right());
  cut(from.y, along.y, box.y, box.bottom());
  return part;
}

// How much of the pixel round `point` lies in a box with rounded corners.
double share_inside(Point point, const Box& box, double radius) {
  radius = std::min({radius, box.width / 2, box.height / 2});
  const Point offset = point - box.centre();
  const double x = std::abs(offset.x) - (box.width / 2) + radius;
  const double y = std::abs(offset.y) - (box.height / 2) + radius;
  const double outside = (x > 0 && y > 0 ? length({x, y}) : std::max(x, y)) - radius;
  return std::clamp(0.5 - outside, 0.0, 1.0);
}

// `share` of `ink` and the rest of `paper`, from 0 to 256. Two channels at a time.
std::uint32_t mixed_pixel(std::uint32_t paper, std::uint32_t ink, std::uint32_t share) {
  constexpr std::uint32_t kEven = 0x00ff00ff;
  const auto mix = [share](std::uint32_t under, std::uint32_t over) {
    return (((under & kEven) * (256 - share)) + ((over & kEven) * share) + 0x00800080) >> 8 & kEven;
  };
  return mix(paper, ink) | mix(paper >> 8, ink >> 8) << 8;
}

}  // namespace

StrokePainter::StrokePainter(const Band& band, Deadline deadline)
    : band_(band),
      deadline_(deadline),
      coverage_(static_cast<std::size_t>(band.width) * band.height) {}

void StrokePainter::paint(const StrokeMark& stroke, const PixelTransform& to_pixels,
                          const StrokeClip& clip) {
  const double scale = length(to_pixels.x_axis);
  half_width_ = stroke.width * scale / 2;
  visible_ = Box{0, 0, 1.0 * band_.width, 1.0 * band_.height}.grown(half_width_ + 1);
  dashes_.reset();
  // Dashes finer than pixels would only cost time.
  if (stroke.dashes && stroke.dashes->off * scale > 0.5) {
    dashes_ = Dashes{stroke.dashes->on * scale, stroke.dashes->off * scale};
  }
  Point from;
  for (const PathStep& step : stroke.path.steps()) {
    const Point to = to_pixels(step.to);
    if (step.verb == PathStep::Verb::move) {
      travelled_ = 0;
    } else if (step.verb == PathStep::Verb::line) {
      cover_line(from, to);
    } else {
      cover_curve({from, to_pixels(step.first), to_pixels(step.second), to});
    }
    from = to;
  }
  blend(stroke.color, clip);
}

void StrokePainter::cover_curve(const Cubic& curve) {
  const Box hull =
      Box::spanning(curve.from, curve.to).united(Box::spanning(curve.first, curve.second));
  if (!dashes_ && !hull.overlaps(visible_)) return;
  // Only the bend across the chord matters: most curves here are nearly straight lines.
  const Point chord = curve.to - curve.from;
  const auto stray = [&](Point control) {
    const double share = dot(control - curve.from, chord) / dot(chord, chord);
    return distance(control, between(curve.from, curve.to, share > 0 ? std::min(share, 1.0) : 0));
  };
  const double bend = 2 * (stray(curve.first) + stray(curve.second));
  const int pieces =
      static_cast<int>(std::min(std::sqrt(0.75 * bend / kFlatness), kMostPiecesInCurve)) + 1;
  Point from = curve.from;
  for (int piece = 1; piece <= pieces && !late_; ++piece) {
    const Point to = curve.at(1.0 * piece / pieces);
    cover_line(from, to);
    from = to;
  }
}

void StrokePainter::cover_line(Point from, Point to) {
  const double whole = distance(from, to);
  const double before = std::exchange(travelled_, travelled_ + whole);
  const auto [first, last] = part_within(from, to - from, visible_);
  if (whole == 0 || first >= last) return;
  if (!dashes_) {
    cover_piece(between(from, to, first), between(from, to, last));
    return;
  }
  const Point start = between(from, to, first);
  const Point direction = unit(to - from);
  const double shown = (last - first) * whole;
  const double period = dashes_->on + dashes_->off;
  double dash = -std::fmod(before + (first * whole), period);
  while (dash < shown && !late_) {
    if (dash + dashes_->on > 0) {
      cover_piece(start + (direction * std::max(dash, 0.0)),
                  start + (direction * std::min(dash + dashes_->on, shown)));
    }
    dash += period;
  }
}

void StrokePainter::cover_piece(Point from, Point to) {
  if (to.y < from.y) std::swap(from, to);
  // From here on, whole numbers are the centres of pixels.
  from = from - Point{0.5, 0.5};
  to = to - Point{0.5, 0.5};
  const Point along = to - from;
  const double reach = half_width_ + 0.5;
  const double darkest = std::min(1.0, 2 * half_width_);
  const double per_span = 1 / std::max(dot(along, along), 1e-12);
  // In each row, ink lies within `spread` of where the endless line crosses it.
  const bool level = along.y < 1e-6;
  const double slope = level ? 0 : along.x / along.y;
  const double spread = level ? 1e18 : reach * length(along) / along.y;
  const auto after = [](double value, int limit) {
    return static_cast<int>(std::clamp<double>(value + 1, 0, limit));
  };
  const double left = std::min(from.x, to.x) - reach;
  const double right = std::max(from.x, to.x) + reach;

  const int end_row = after(to.y + reach, band_.height);
  for (int y = after(from.y - reach, band_.height); y < end_row; ++y) {
    const double middle = from.x + ((y - from.y) * slope);
    const int begin = after(std::max(left, middle - spread), band_.width);
    const int end = after(std::min(right, middle + spread), band_.width);
    const auto row = static_cast<std::uint32_t>(y * band_.width);
    for (int x = begin; x < end; ++x) {
      std::uint8_t& coverage = coverage_[row + x];
      if (coverage == 255) continue;
      const Point offset{x - from.x, y - from.y};
      const Point gap = offset - (along * std::clamp(dot(offset, along) * per_span, 0.0, 1.0));
      const int ink = static_cast<int>(255 * std::min(reach - length(gap), darkest));
      if (ink <= coverage) continue;
      if (coverage == 0) covered_.push_back(row + x);
      coverage = static_cast<std::uint8_t>(ink);
    }
    work_ += std::max(end - begin, 1);
  }
  if (work_ > kWorkBetweenClockReads) {
    work_ = 0;
    late_ = std::chrono::steady_clock::now() > deadline_;
  }
}

void StrokePainter::blend(Color color, const StrokeClip& clip) {
  const std::uint32_t ink = to_pixel(color.red, color.green, color.blue, 255);
  const double strength = color.alpha * 256 / 255;
  for (const std::uint32_t index : covered_) {
    double share = std::exchange(coverage_[index], 0) * strength;
    if (clip.frame || clip.hole) {
      const std::div_t place = std::div(static_cast<int>(index), band_.width);
      const Point centre{place.rem + 0.5, place.quot + 0.5};
      if (clip.frame) share *= share_inside(centre, *clip.frame, clip.frame_radius);
      if (clip.hole) share *= 1 - share_inside(centre, *clip.hole, 0);
    }
    band_.pixels[index] =
        mixed_pixel(band_.pixels[index], ink, static_cast<std::uint32_t>(share + 0.01));
  }
  covered_.clear();
}

}  // namespace vc::drawing::rendering
