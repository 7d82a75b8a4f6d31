// Fills a polygon with hand-drawn lines.
#pragma once

#include <span>

#include "drawing/render/sketch/pen.h"
#include "drawing/scene/fields.h"

namespace vc::drawing::rendering {

// `pen` is the one that drew the outline. `gap` is widened for a shape so large or so tangled that
// it would need an unreasonable number of lines.
Path hatch(const Pen& pen, std::span<const Point> polygon, FillStyle style, double gap);

}  // namespace vc::drawing::rendering
