// The search for free room near a point, for shapes and for labels.
#pragma once

#include <functional>
#include <limits>
#include <optional>

#include "drawing/geometry/geometry.h"

namespace vc::drawing {

// What it costs to use a spot, on top of its distance; nothing if the spot is taken.
using SpotCost = std::function<std::optional<double>(Point)>;

// The cheapest spot on square rings round `centre`, which is tried first. Rings begin `step`
// apart and spread out, so that even a far spot is found in a few hundred rings.
std::optional<Point> cheapest_spot(Point centre, double step, const SpotCost& cost,
                                   double reach = std::numeric_limits<double>::max());

}  // namespace vc::drawing
