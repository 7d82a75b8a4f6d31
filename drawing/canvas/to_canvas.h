// What was made for an Excalidraw drawing, on a canvas.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "base/result.h"
#include "drawing/edit/drawing.h"

namespace vc::drawing {

// For a graph that is about to be drawn on a canvas with `layout`. A chart becomes cards that have
// their places, and `layout` one that a canvas can have. Unless the labels `are_markdown`, they are
// made to show as they read.
Result<void> prepare_for_canvas(SourceGraph& source, LayoutOptions& layout, bool are_markdown);

// The bytes of a new canvas that shows the drawing as a person sees it. Items keep their ids, and
// their places unless the cards need more room. `file_of` gives the vault path that an image shows,
// or nothing.
Result<std::string> canvas_from(const Drawing& drawing,
                                const std::function<std::string(const Element&)>& file_of,
                                std::vector<std::string>& warnings);

}  // namespace vc::drawing
