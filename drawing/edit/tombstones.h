// Deleting elements.
#pragma once

#include <vector>

#include "drawing/scene/scene.h"

namespace vc::drawing {

// Leaves tombstones, which an open Obsidian merges as deletions, and no reference to them. Parts go
// with their owners.
void leave_tombstones(const Scene& scene, const std::vector<Element*>& elements);

}  // namespace vc::drawing
