// Places on a line of straight segments, each named by how far along the line it is.
#pragma once

#include <vector>

#include "drawing/geometry/geometry.h"

namespace vc::drawing {

class LineWalk {
 public:
  explicit LineWalk(std::vector<Point> points);

  [[nodiscard]] double length() const { return walked_.back(); }
  [[nodiscard]] Point at(double along) const;
  [[nodiscard]] double nearest_to(Point point) const;
  // Zero where the line meets the figure's box.
  [[nodiscard]] double gap_to(const Figure& figure) const;

 private:
  std::vector<Point> points_;
  std::vector<double> walked_;  // up to each point
};

}  // namespace vc::drawing
