// Brings a drawing up to date with the notes that it was made from.
#pragma once

#include "base/result.h"
#include "drawing/edit/drawing.h"
#include "drawing/scene/graph_view.h"

namespace vc::drawing {

// The drawing's layout, following what its notes now ask for unless someone chose another.
LayoutOptions refreshed_layout(const GraphView& view, const LayoutOptions& asked);

// Adds what is new in `graph`, deletes what an earlier call drew and is gone, and changes a field
// only if a person has not. What they added or moved stays. A drawing that nobody has rearranged is
// laid out afresh when its items change. The same graph again changes nothing. Gives the number of
// items that stay out because someone deleted them.
Result<std::size_t> refresh_drawing(Drawing& drawing, Graph graph, const LayoutOptions& layout,
                                    const LayoutOptions& asked);

}  // namespace vc::drawing
