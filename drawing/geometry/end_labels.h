// Where the texts at the ends of arrows go.
#pragma once

#include <vector>

#include "drawing/geometry/diagram.h"

namespace vc::drawing {

// An empty box for a text that is not there.
struct EndLabelBoxes {
  Box start{};
  Box end{};
};

// By edge: beside the arrow and near its tip, where least else lies.
std::vector<EndLabelBoxes> place_end_labels(const Diagram& diagram);

}  // namespace vc::drawing
