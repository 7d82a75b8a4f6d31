// One element as a layer, in the light theme and fully opaque.
#pragma once

#include <string_view>

#include "base/result.h"
#include "drawing/render/display_list.h"
#include "drawing/scene/element.h"

namespace vc::drawing::rendering {

// An image's layer has no marks yet. `canvas` is the colour behind everything.
Result<Layer> element_layer(const Element& element, Color canvas);

// The name above a frame, cut to its width.
Result<Layer> frame_name_layer(const Element& frame, bool dark);

// Where the middle of an arrow's label belongs, in the scene.
Point arrow_label_centre(const Element& arrow, const Layer& drawn);

// A grey box with a label, in place of an image.
Result<std::vector<Mark>> placeholder_marks(Size size, std::string_view label);

// What an embed is called on its placeholder.
std::string_view embed_label(const Element& embed);

}  // namespace vc::drawing::rendering
