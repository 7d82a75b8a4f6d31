// Brings a drawing up to date with the notes that it was made from.
#pragma once

#include <string>
#include <vector>

#include "base/progress.h"
#include "base/result.h"
#include "drawing/edit/drawing.h"
#include "drawing/scene/graph_view.h"

namespace vc::drawing {

// The drawing's layout, following what its notes now ask for unless someone chose another.
LayoutOptions refreshed_layout(const GraphView& view, const LayoutOptions& asked);

struct RefreshOptions {
  LayoutOptions layout{};
  LayoutOptions asked{};  // by the notes
  bool is_outline = false;
};

// An edge that comes or goes with a node is not listed.
struct Refreshed {
  std::vector<std::string> added{};
  std::vector<std::string> removed{};
  std::size_t kept_out = 0;  // items that someone deleted
  std::vector<std::string> warnings{};
};

// Adds what is new in `graph`, deletes what an earlier call drew and is gone, and changes a field
// only if a person has not. When items come or go it is laid out again from where things are, round
// what a person added or moved. Items that come with their boxes get those instead, unless a person
// has moved them. The same graph again changes nothing.
Result<Refreshed> refresh_drawing(Drawing& drawing, Graph graph, const RefreshOptions& options,
                                  const Progress& progress);

}  // namespace vc::drawing
