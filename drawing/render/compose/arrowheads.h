#pragma once

#include <vector>

#include "drawing/render/display_list.h"
#include "drawing/scene/element.h"

namespace vc::drawing::rendering {

// The heads at both ends. They follow `shaft`, the line as it was drawn, and hollow ones are
// filled with `canvas`.
std::vector<Mark> arrowhead_marks(const Element& arrow, const Path& shaft, Color canvas);

}  // namespace vc::drawing::rendering
