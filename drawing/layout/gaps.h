// What the layout options mean in pixels.
#pragma once

#include "drawing/layout/kinds.h"

namespace vc::drawing {

struct Gaps {
  double node;  // between shapes side by side
  double rank;  // between shapes that an arrow joins
  double lane;  // between arrows side by side
  double part;  // between unconnected parts
};

inline Gaps gaps_for(LayoutSpacing spacing) {
  if (spacing == LayoutSpacing::compact) return {28, 52, 18, 56};
  return spacing == LayoutSpacing::wide ? Gaps{80, 104, 32, 128} : Gaps{48, 68, 24, 84};
}

inline bool is_sideways(LayoutDirection direction) {
  return direction == LayoutDirection::right || direction == LayoutDirection::left;
}

inline Point flow_of(LayoutDirection direction) {
  const double sign =
      direction == LayoutDirection::down || direction == LayoutDirection::right ? 1 : -1;
  return is_sideways(direction) ? Point{sign, 0} : Point{0, sign};
}

}  // namespace vc::drawing
