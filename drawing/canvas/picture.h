// What a canvas looks like in Obsidian, as a drawing for the renderer. Reads no file.
#pragma once

#include <functional>
#include <optional>
#include <string>

#include "base/result.h"
#include "drawing/canvas/content.h"
#include "drawing/edit/drawing.h"

namespace vc::drawing {

// A file that is missing, and one that may not be read, are both the default.
struct CardFile {
  bool exists = false;
  std::optional<std::string> markdown{};  // of a note, or of the part that the card names
  Size picture{};                         // of an image, a drawing or a canvas
};

using CardFiles = std::function<CardFile(const Card& card)>;

// Each item has an element with the id of its stand-in, so the same ids crop to it.
Result<Drawing> canvas_picture(const CanvasContent& content, const CardFiles& files);

}  // namespace vc::drawing
