#include "drawing/render/sketch/hatching.h"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <vector>

namespace vc::drawing::rendering {
namespace {

constexpr double kDegree = std::numbers::pi / 180;
constexpr double kHatchDegrees = -41;
constexpr double kMostHatchCrossings = 20'000;

// Most of the time Excalidraw tries whole rows, and keeps those that are a multiple of the gap.
double whole_row_gap(double gap) {
  for (int multiple = 1; multiple <= 4; ++multiple) {
    const double rows = gap * multiple;
    if (rows == std::floor(rows)) return rows;
  }
  return gap;
}

// For each row from the top, where the polygon's sides cross it. Excalidraw scans down in steps
// of `stride`, and starts each side from its top corner at the first step that meets it.
std::vector<std::vector<double>> row_crossings(std::span<const Point> polygon, const Box& bounds,
                                               double gap, double stride) {
  const auto first_row_from = [&](double y) {
    return static_cast<std::size_t>(std::ceil((y - bounds.y) / gap));
  };
  std::vector<std::vector<double>> rows(first_row_from(bounds.bottom()) + 1);
  Point previous = polygon.back();
  for (const Point corner : polygon) {
    const Point top = previous.y < corner.y ? previous : corner;
    const Point bottom = previous.y < corner.y ? corner : previous;
    previous = corner;
    const double met_at = bounds.y + (std::ceil((top.y - bounds.y) / stride) * stride);
    for (std::size_t row = first_row_from(top.y); row < first_row_from(bottom.y); ++row) {
      const double y = bounds.y + (static_cast<double>(row) * gap);
      rows[row].push_back(between(top, bottom, (y - met_at) / (bottom.y - top.y)).x);
    }
  }
  return rows;
}

// Turns the polygon so that the lines are level, cuts it into rows and turns those back.
std::vector<LineSegment> hatch_lines(Pen& pen, std::span<const Point> polygon, double degrees,
                                     double gap) {
  const bool exact_gap = pen.style().roughness >= 1 && pen.random() > 0.7;
  const double stride = exact_gap ? gap : 1;
  if (!exact_gap) gap = whole_row_gap(gap);

  const double angle = (degrees + 90) * kDegree;
  std::vector<Point> level;
  double climb = 0;
  for (const Point corner : polygon) {
    const Point turned = rotated(corner, {}, angle);
    if (!level.empty()) climb += std::abs(turned.y - level.back().y);
    level.push_back(turned);
  }
  gap = std::max(gap, climb / kMostHatchCrossings);

  const Box bounds = bounds_of(level);
  std::vector<LineSegment> lines;
  double y = bounds.y;
  for (std::vector<double>& row : row_crossings(level, bounds, gap, stride)) {
    std::ranges::sort(row);
    const auto end_at = [&](double x) { return rotated({std::floor(x + 0.5), y}, {}, -angle); };
    for (std::size_t at = 0; at + 1 < row.size(); at += 2) {
      lines.push_back({end_at(row[at]), end_at(row[at + 1])});
    }
    y += gap;
  }
  return lines;
}

}  // namespace

Path hatch(const Pen& pen, std::span<const Point> polygon, FillStyle style, double gap) {
  Path path;
  if (polygon.size() < 3) return path;
  gap = std::max(gap, 0.1);
  Pen filler = pen.restyled(pen.style().roughness, true);
  const Point spread = heading(-kHatchDegrees * kDegree) * (gap / 2);
  for (const LineSegment& line : hatch_lines(filler, polygon, kHatchDegrees, gap)) {
    if (style != FillStyle::zigzag) {
      filler.add_segment(path, line.from, line.to);
    } else if (line.from != line.to) {
      filler.add_segment(path, line.from - spread, line.to);
      filler.add_segment(path, line.from + spread, line.to);
    }
  }
  if (style == FillStyle::cross_hatch) {
    for (const LineSegment& line : hatch_lines(filler, polygon, kHatchDegrees + 90, gap)) {
      filler.add_segment(path, line.from, line.to);
    }
  }
  return path;
}

}  // namespace vc::drawing::rendering
