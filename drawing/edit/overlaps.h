// What an edit has left lying on top of one another.
#pragma once

#include <utility>
#include <vector>

#include "drawing/edit/scene_geometry.h"
#include "drawing/scene/composition.h"

namespace vc::drawing {

// The pairs of nodes and frames that overlap now and did not `before`. A shape may hold others, as
// long as they leave its label clear, and a frame its members.
std::vector<std::pair<const Element*, const Element*>> new_overlaps(const Scene& scene,
                                                                    const SceneGeometry& geometry,
                                                                    const Composition& before);

}  // namespace vc::drawing
