// What is wrong with a canvas.
#pragma once

#include <string_view>
#include <vector>

#include "drawing/canvas/content.h"
#include "drawing/check/validate.h"

namespace vc::drawing {

// With `repair`, also mends in `content` whatever has one right answer.
std::vector<Problem> check_canvas(const notes::IndexView& index, std::string_view path,
                                  CanvasContent& content, bool repair);

}  // namespace vc::drawing
