// The line of an arrow, and what Excalidraw makes of its points.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "drawing/geometry/geometry.h"

namespace vc::drawing {

enum class PathStyle : std::uint8_t {
  sharp,    // straight segments: `roundness: null`
  rounded,  // a Catmull-Rom curve through the points: `roundness: {type: 2}`
  elbow,    // level and upright segments only: `elbowed: true`
};

struct ArrowPath {
  std::vector<Point> points{};  // absolute, from the arrow's start to its end
  PathStyle style = PathStyle::sharp;

  // The line as drawn, with a curve cut into short segments.
  [[nodiscard]] std::vector<Point> traced() const;
  // The middle point, or the middle of the middle segment. There must be at least one point.
  [[nodiscard]] Point label_centre() const;
  // Makes `spot`, on the segment that starts at point `segment`, the label's centre, by adding
  // points that leave the line as it is. Not for rounded paths.
  void centre_label_on(std::size_t segment, Point spot);
  bool operator==(const ArrowPath&) const = default;
};

// The points without repeats, and without those that lie on a straight run.
std::vector<Point> corners_of(const std::vector<Point>& points);

}  // namespace vc::drawing
