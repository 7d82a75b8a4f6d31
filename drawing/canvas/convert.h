// From an Excalidraw drawing to a canvas and back. Everything keeps its id and its place.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "base/result.h"
#include "drawing/canvas/content.h"
#include "drawing/edit/editor.h"

namespace vc::drawing {

// The bytes of a new canvas. `file_of` gives the vault path that an image shows, or nothing.
Result<std::string> canvas_from(const Drawing& drawing,
                                const std::function<std::string(const Element&)>& file_of,
                                std::vector<std::string>& warnings);

// Draws the canvas into a blank drawing.
Result<void> draw_canvas(const CanvasContent& content, Drawing& drawing,
                         const ImageFinder& find_image, std::vector<std::string>& warnings);

}  // namespace vc::drawing
