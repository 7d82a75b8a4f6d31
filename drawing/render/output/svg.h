#pragma once

#include <string>

#include "drawing/render/display_list.h"

namespace vc::drawing::rendering {

// A document that needs no other file: it holds its images, and the glyphs of its text.
std::string write_svg(const DisplayList& list, const Viewport& viewport);

}  // namespace vc::drawing::rendering
