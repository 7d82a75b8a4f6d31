// Fills a polygon with hand-drawn lines.
#pragma once

#include <cstdint>
#include <span>

#include "drawing/render/sketch/pen.h"

namespace vc::drawing::rendering {

enum class FillStyle : std::uint8_t { solid, hachure, cross_hatch, zigzag };

// `pen` is the one that drew the outline. `gap` is widened for a shape so large or so tangled that
// it would need an unreasonable number of lines.
Path hatch(const Pen& pen, std::span<const Point> polygon, FillStyle style, double gap);

}  // namespace vc::drawing::rendering
