// Writes a node's fields to its elements.
#pragma once

#include "drawing/edit/open_edit.h"

namespace vc::drawing {

Result<void> write_node(OpenEdit& edit, Element& node, NodePatch patch, bool is_fresh);
Result<void> write_free_text(OpenEdit& edit, Element& text, const NodePatch& patch, bool is_fresh);
Result<void> enlarge_label(OpenEdit& edit, Element& node, double font_size);

}  // namespace vc::drawing
