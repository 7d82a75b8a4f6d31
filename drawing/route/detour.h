// A short way between two points that keeps off the shapes.
#pragma once

#include <optional>
#include <vector>

#include "drawing/route/surroundings.h"

namespace vc::drawing {

// The corners to pass on the way, without the two points themselves; nothing if there is no way.
// Looks only at shapes that turn out to be in the way, so a large scene costs little.
std::optional<std::vector<Point>> find_detour(const Surroundings& surroundings, Point from,
                                              Point to, double clearance);

}  // namespace vc::drawing
