// Keeps out of a refreshed drawing what a person deleted from it. Excalidraw forgets deleted
// elements, so the drawing carries an inventory of all that its notes last gave.
#pragma once

#include <cstddef>
#include <string>

#include "drawing/model/graph.h"
#include "drawing/scene/graph_view.h"

namespace vc::drawing {

// Call these once the graph's items have the ids that they are drawn under.
// `as_given` are its nodes with the ids from the notes, which a node has again once it is deleted.
std::string inventory_of(const Graph& graph, const std::vector<Node>& as_given);
void record_inventory(const GraphView& view, const std::string& inventory);

// Whether its title, or lack of one, is what the notes last gave.
bool has_title_from_notes(const GraphView& view);

// The bearers of the inventory, or a chart's participants or axis, also keep what the notes were
// asked for, in the caller's words.
void record_request(const GraphView& view, std::string_view request);
std::string_view recorded_request(const GraphView& view);

// Takes out, and counts, the items that are on the drawing's inventory and no longer in it, and the
// edges that would end on them.
std::size_t drop_deleted(const GraphView& view, Graph& graph);

}  // namespace vc::drawing
