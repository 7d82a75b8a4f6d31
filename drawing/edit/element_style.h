// The pen and the font that new elements are drawn with.
#pragma once

#include <cstdint>

#include "drawing/scene/scene.h"
#include "drawing/text/measure.h"

namespace vc::drawing {

enum class DrawingStyle : std::uint8_t { sketch, clean };

struct ElementStyle {
  double roughness = 1;
  double stroke_width = 2;
  int font_family = font_family::kExcalifont;

  static ElementStyle of_style(DrawingStyle style);
  // What most of the scene uses, so that additions blend in.
  static ElementStyle of_scene(const Scene& scene);

  void apply(Element& element) const;
};

}  // namespace vc::drawing
