// Puts the label of an elbow where an arrangement has kept room for it.
#pragma once

#include "drawing/geometry/arrow_path.h"

namespace vc::drawing {

// Does nothing if the path does not pass the spot.
inline void centre_label_at(ArrowPath& path, Point spot) {
  for (std::size_t i = 0; i + 1 < path.points.size(); ++i) {
    if (!Box::spanning(path.points[i], path.points[i + 1]).grown(0.01).holds(spot)) continue;
    path.centre_label_on(i, spot);
    return;
  }
}

}  // namespace vc::drawing
