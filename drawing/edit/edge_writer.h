// Writes an edge's fields to its arrow.
#pragma once

#include "drawing/edit/open_edit.h"

namespace vc::drawing {

Result<void> write_edge(OpenEdit& edit, Element& arrow, const EdgePatch& patch);

}  // namespace vc::drawing
