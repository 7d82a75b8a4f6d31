// Gives image elements their pictures, or placeholders.
#pragma once

#include <span>
#include <vector>

#include "drawing/render/compose/compose.h"
#include "drawing/render/render.h"

namespace vc::drawing::rendering {

struct ImageSupply {
  const ImageLoader& load;
  const Scene& scene;
  PictureFormat format;
  double scale;
  bool dark;
};

// Returns the images that could not be shown, and the embeds.
Result<std::vector<Placeholder>> add_images(std::span<PlacedLayer> layers,
                                            const ImageSupply& supply);

}  // namespace vc::drawing::rendering
