// Turns curves into the polygons that Excalidraw hatches.
#pragma once

#include <span>
#include <vector>

#include "drawing/render/path.h"

namespace vc::drawing::rendering {

// Corners along the path, closer together where it bends. `tolerance` is 16 times the square of
// the distance by which the polygon may stray.
std::vector<Point> polygon_along(const Path& path, double tolerance);

// Leaves out the points that lie within `tolerance` of the line through those that are kept.
std::vector<Point> simplified(std::span<const Point> points, double tolerance);

}  // namespace vc::drawing::rendering
