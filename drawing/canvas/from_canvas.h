// From a canvas to an Excalidraw drawing. Everything keeps its id and its place.
#pragma once

#include <string>
#include <vector>

#include "base/result.h"
#include "drawing/canvas/content.h"
#include "drawing/edit/editor.h"

namespace vc::drawing {

// Draws the canvas into a blank drawing.
Result<void> draw_canvas(const CanvasContent& content, Drawing& drawing,
                         const ImageFinder& find_image, std::vector<std::string>& warnings);

}  // namespace vc::drawing
