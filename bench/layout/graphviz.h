// Graphviz's dot as the peer of the layered layout.
#pragma once

#include <optional>

#include "drawing/geometry/diagram.h"

namespace vc::drawing {

// The diagram with the curves that dot draws for its edges, or nothing if dot did not run.
std::optional<Diagram> drawn_by_dot(Diagram diagram);

}  // namespace vc::drawing
