// The lines of the shapes that Excalidraw lacks. Pure functions.
#pragma once

#include <vector>

#include "drawing/geometry/geometry.h"
#include "drawing/scene/fields.h"

namespace vc::drawing {

// Measured from the top left corner of the node's box, which they fill.
struct Silhouette {
  std::vector<Point> outline{};  // closed and filled; none where the element's own will do
  std::vector<std::vector<Point>> strokes{};
};

// Slants and curves give way to a label of this size.
Silhouette silhouette(NodeShape shape, Size size, Size label);
std::vector<Point> rounded_outline(Size size, double radius);

// The element that takes the label and the arrows.
ElementType element_type(NodeShape shape);
// Whether that element is unseen, behind an outline.
bool has_own_outline(NodeShape shape);

// What an actor's figure takes above its label.
inline constexpr double kActorHeight = 64;

}  // namespace vc::drawing
