// Arranges a scene's layers: their order, labels, frames, and the part that the picture shows.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "base/progress.h"
#include "base/result.h"
#include "drawing/render/display_list.h"
#include "drawing/scene/scene.h"

namespace vc::drawing::rendering {

struct PlacedLayer {
  const Element* element;  // a frame's name has the frame
  Layer layer;
  double opacity = 1;  // its own and its frame's
  bool in_frame = false;
};

// In the order of painting, without what is deleted, empty or of an unknown type.
// Fails with `limit_exceeded` if there is too much detail.
Result<std::vector<PlacedLayer>> place_layers(const Scene& scene, Color canvas, bool dark,
                                              const Progress& progress);

// The box round the elements with these ids and their labels, or round everything without ids.
Result<Box> covered_area(std::span<const PlacedLayer> layers, std::span<const std::string> ids);

// The layer with its opacity and the theme applied.
Layer finished_layer(PlacedLayer placed, bool dark);

}  // namespace vc::drawing::rendering
