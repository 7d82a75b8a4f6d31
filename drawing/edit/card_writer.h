// Writes a node of a canvas, where it is a card.
#pragma once

#include "drawing/edit/open_edit.h"

namespace vc::drawing {

Result<void> write_card(OpenEdit& edit, Element& node, const NodePatch& patch, bool is_fresh);

}  // namespace vc::drawing
