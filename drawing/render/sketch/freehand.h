// The outline of a pen stroke whose width follows the pressure.
#pragma once

#include <span>

#include "drawing/render/path.h"

namespace vc::drawing::rendering {

// A path to fill. With no `pressures`, they are derived from the pen's speed.
Path freehand_outline(std::span<const Point> points, std::span<const double> pressures,
                      double stroke_width);

}  // namespace vc::drawing::rendering
