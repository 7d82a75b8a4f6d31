// Which node of a drawing stands for which node of the graph that its notes now give.
#pragma once

#include "drawing/model/graph.h"
#include "drawing/scene/graph_view.h"

namespace vc::drawing {

// Eight hex digits that stand for `text` in a tag.
std::string short_digest(std::string_view text);

// Whether `draw_notes` made this element. A person's copy of one is their own.
bool is_from_notes(const GraphView& view, const Element& element);

// Ids come from paths and headings, which change when those are moved or renamed; the drawn nodes'
// links follow. So a node takes the id of the drawn one that has its link, and gives way where a
// person's own element has its id. Call it before the edges have ids.
// In an outline, a topic that is gone and a new one in its place are the same.
void adopt_drawn_ids(const GraphView& view, Graph& graph, bool is_outline);

}  // namespace vc::drawing
