// Keeps a text element's lines, size and place as Excalidraw would compute them.
// Whatever measures fails only if the program's fonts are not installed.
#pragma once

#include <string_view>

#include "base/result.h"
#include "drawing/scene/scene.h"
#include "drawing/text/measure.h"

namespace vc::drawing {

// Between a shape's room for text and the largest box that fits in it, on each side.
inline constexpr double kLabelPadding = 5;

TextStyle text_style_of(const Element& text);
Result<TextRuler> ruler_of(const Element& text);

// The room for text in a shape of this size, and the size that gives that room.
Size label_room(Form form, Size shape);
Size size_with_room(Form form, Size room);

// The width at which a label wraps on an arrow, and on the shortest arrow.
double arrow_label_width(const Element& arrow, const Element& text);
double least_arrow_label_width(const Element& text);

// What the element shows before wrapping.
std::string_view unwrapped_text(const Element& text);

// Sets the lines and the size, for a room `width` wide.
Result<void> wrap_text(Element& text, double width);

// Wraps a label for its container and places it, or resizes a free text about its anchor.
Result<void> fit_text(const Scene& scene, Element& text);

void place_label(const Element& container, Element& text);

// Enlarges a shape, about its centre, until its label fits. False if it did already.
Result<bool> grow_to_hold(Element& shape, Element& text);

}  // namespace vc::drawing
