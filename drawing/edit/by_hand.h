// Changes what a person has composed of loose shapes and texts, as they see it.
#pragma once

#include "drawing/edit/open_edit.h"

namespace vc::drawing {

// What read_drawing gave may come back with it. Written again, it would round or restyle.
NodePatch without_repeats(OpenEdit& edit, const Element& node, NodePatch patch);
Result<void> change_node(OpenEdit& edit, Element& node, NodePatch patch);
Result<void> change_edge(OpenEdit& edit, Element& arrow, EdgePatch patch);

}  // namespace vc::drawing
