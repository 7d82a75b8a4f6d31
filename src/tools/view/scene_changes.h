#pragma once

#include "base/json_fwd.h"
#include "drawing/scene/scene.h"

namespace vc::tools {

// The nodes, edges and frames that differ, each as {change, label, before, after}: `added`,
// `removed`, `edited` or `moved`, and its box on the sides where it has one.
Json scene_changes(const drawing::Scene& before, const drawing::Scene& after);

}  // namespace vc::tools
