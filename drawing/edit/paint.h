// The colours of a node or a frame, which its parts share among them.
#pragma once

#include <string>

#include "drawing/model/palette.h"
#include "drawing/scene/scene.h"

namespace vc::drawing {

struct Paint {
  std::string fill;
  std::string stroke;
  FillStyle fill_style = FillStyle::solid;
};

Paint paint_of(const Scene& scene, const Element& shape);
void apply_paint(const Scene& scene, Element& shape, const Paint& paint);

// For a shape, a frame, a text or an arrow, with its label.
void apply_swatch(const Scene& scene, Element& element, const Swatch& swatch);

}  // namespace vc::drawing
