// The hand-drawn elements, in their own coordinates.
#pragma once

#include <vector>

#include "drawing/render/display_list.h"
#include "drawing/render/sketch/pen.h"
#include "drawing/scene/element.h"

namespace vc::drawing::rendering {

Color stroke_color(const Element& element);
Color fill_color(const Element& element);
// Of a corner between sides of this length.
double corner_radius(const Element& element, double side);

// The pen for an element's own outline.
PenStyle pen_style(const Element& element);
// The element's stroke along `path`.
StrokeMark outline_mark(const Element& element, Path path);

// A rectangle, diamond, ellipse or embed: its fill if it has one, then its outline.
std::vector<Mark> shape_marks(const Element& element);
// A line or an arrow without its heads. The last mark is its stroke.
std::vector<Mark> line_marks(const Element& element);
std::vector<Mark> freedraw_marks(const Element& element);

// Clockwise from the top.
std::vector<Point> diamond_corners(Size size);

}  // namespace vc::drawing::rendering
