// Adds a graph's nodes and edges, and splits the edges that `between` names.
#pragma once

#include "drawing/edit/open_edit.h"

namespace vc::drawing {

// These two add the ids to `names`.
Result<void> add_nodes(OpenEdit& edit, const Graph& graph, std::vector<std::string>& names);
Result<void> add_edges(OpenEdit& edit, const Graph& graph, std::vector<std::string>& names);
// Several nodes on one edge follow one another on it.
Result<void> ask_for_places(OpenEdit& edit, const Graph& graph, std::vector<std::string>& names);

}  // namespace vc::drawing
