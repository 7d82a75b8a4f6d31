// Where elements stand in a scene's list, and the `index` keys that must agree with it.
#pragma once

#include <vector>

#include "drawing/scene/scene.h"

namespace vc::drawing {

// The order after an edit. A new or regrouped element goes where Excalidraw expects it (a label
// after its container, a group's members together, a frame's children before the frame) and gets
// an index. No other element moves or changes.
std::vector<Element*> settled_paint_order(const Scene& scene);

// The fewest elements that need another index for all to be valid and rising. None in a scene from
// before indices.
std::vector<Element*> misindexed_elements(const Scene& scene);
void repair_indices(const Scene& scene);

// See Scene::restack.
std::vector<Element*> restacked_order(const Scene& scene, const std::vector<Element*>& elements);

}  // namespace vc::drawing
