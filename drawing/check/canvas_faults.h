// What is wrong with a canvas.
#pragma once

#include <string_view>
#include <vector>

#include "drawing/canvas/content.h"
#include "drawing/check/validate.h"

namespace vc::drawing {

// With `repair`, also mends in `content` whatever has one right answer.
std::vector<Problem> check_canvas(CanvasContent& content, bool repair);

// The files and links of the canvas at `path` that lead nowhere.
std::vector<Problem> check_canvas_links(const notes::IndexView& index, std::string_view path,
                                        const CanvasContent& content);

}  // namespace vc::drawing
