// A flow that is too long goes on in further columns, as in a newspaper. All here flows down.
#pragma once

#include <cstddef>
#include <optional>
#include <vector>

#include "drawing/geometry/diagram.h"

namespace vc::drawing {

// The column of each familiar node.
using KnownColumns = std::vector<std::optional<std::size_t>>;

// Cuts an arrangement where few arrows pass, and sets the pieces side by side. The arrows go up
// between the columns, and cross no more than before.
void wrap_columns(Diagram& diagram, double page);

// The same, with the cuts that leave most nodes in the columns given.
void wrap_columns_as_known(Diagram& diagram, const KnownColumns& columns);

// Recognises columns by their arrows, and puts the nodes and arrows back under each other.
KnownColumns unwrap_columns(Diagram& diagram);

}  // namespace vc::drawing
