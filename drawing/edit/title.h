// Where a drawing's title stands.
#pragma once

#include "drawing/scene/scene.h"

namespace vc::drawing {

// Whether it is yet to be placed, or still where we put it.
bool follows_drawing(const Element& title);

// Puts such a title over the middle of everything else, unless it is about there.
void place_title(const Scene& scene);

}  // namespace vc::drawing
