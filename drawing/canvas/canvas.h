// A canvas as a Drawing. Its cards, groups and edges get stand-ins in a scene, so that reading,
// editing and layout are those of any drawing; what then differs goes back into the file's bytes.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "base/result.h"
#include "drawing/canvas/content.h"
#include "drawing/edit/drawing.h"

namespace vc::drawing {

struct Canvas {
  std::string bytes{};
  CanvasContent content{};
  CanvasContent stand_ins{};  // what the scene first gave back, against which changes are found
  bool is_new = false;
};

// Fails as read_canvas does.
Result<Drawing> open_canvas(std::string_view bytes);
Drawing blank_canvas();

// The bytes of a drawing that is a canvas, with the changes to its scene.
std::string saved_canvas(const Drawing& drawing);

// What the stand-ins say now. An edge has the sides at which its arrow ends.
CanvasContent stand_in_content(const Scene& scene);

// A fitted node, frame or edge as an item. An edge gets no sides.
CanvasNode canvas_node(const Node& node, Card card);
CanvasNode canvas_node(const Frame& frame);
CanvasEdge canvas_edge(const Edge& edge);

// For each node, the index of the smallest group round it.
std::vector<std::optional<std::size_t>> groups_round(const std::vector<CanvasNode>& nodes);

}  // namespace vc::drawing
