// How large a node should be for its label. Pure functions.
#pragma once

#include <string_view>

#include "drawing/geometry/geometry.h"
#include "drawing/model/graph.h"
#include "drawing/text/measure.h"

namespace vc::drawing {

// A pleasant size. Excalidraw wraps a label by its shape's width, so this also decides the lines:
// few, of even length, and with words kept whole.
Size natural_size(const TextRuler& ruler, std::string_view label, NodeShape shape,
                  LayoutType layout);

// The pleasant height of a shape whose width is given.
double natural_height(const TextRuler& ruler, std::string_view label, NodeShape shape,
                      double width);

Form form_of(NodeShape shape);

// The width at which a text without a shape should wrap; its own if it need not.
double natural_text_width(const TextRuler& ruler, std::string_view text);

}  // namespace vc::drawing
