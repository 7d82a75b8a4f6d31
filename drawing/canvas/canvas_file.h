// The bytes of a .canvas file, and edits that change no more of them than they must.
#pragma once

#include <string>
#include <string_view>

#include "base/result.h"
#include "drawing/canvas/content.h"

namespace vc::drawing {

// No bytes at all are a blank canvas. Odd items are read as well as they can be. Fails with
// `drawing_invalid`, saying where, or `limit_exceeded`.
Result<CanvasContent> read_canvas(std::string_view bytes);

// The source of each node and then of each edge, in the order that read_canvas gives them.
std::vector<std::string_view> canvas_item_sources(std::string_view bytes);

// `bytes`, which read_canvas accepts, with the values that differ in `wanted`. Items are matched by
// name. New ones come last, laid out like their neighbours or else as Obsidian prints them.
std::string rewritten_canvas(std::string_view bytes, const CanvasContent& wanted);

}  // namespace vc::drawing
