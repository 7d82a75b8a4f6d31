// What a drawing keeps in its elements' tags, a canvas keeps under one key of its own: the layout
// that was asked for, and what draw_notes needs for a refresh.
#pragma once

#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "drawing/scene/graph_view.h"

namespace vc::drawing {

class CanvasMemory {
 public:
  // Anything but what `of` gives is no memory.
  explicit CanvasMemory(std::string_view json);

  // Gives the element its tags back. True if it was drawn from notes.
  bool recall(std::string_view name, Element& element) const;

  // JSON, or nothing if there is nothing unusual to remember.
  static std::string of(const GraphView& view, bool with_layout);

 private:
  std::string layout_;
  std::unordered_map<std::string, std::vector<std::pair<std::string_view, std::string>>> items_;
};

}  // namespace vc::drawing
