// Writes a chart's marks as elements, over those that an earlier call wrote.
#pragma once

#include <string>
#include <vector>

#include "drawing/edit/drawing.h"
#include "drawing/edit/element_style.h"
#include "drawing/layout/charts/plate.h"
#include "drawing/scene/graph_view.h"

namespace vc::drawing {

// Marks that are no longer in `plate` are deleted. A mark keeps a style that a person gave it until
// its own changes. A participant must be in the scene already, and is only moved. Whatever else is
// there stays as it is, but for the ends of arrows that are bound to the chart. Gives warnings.
Result<std::vector<std::string>> paint_plate(Drawing& drawing, GraphView& view, const Plate& plate,
                                             const std::string& title, const ElementStyle& style);

// Whether it is an item of a chart, and no person's copy of one.
bool is_chart_item(const GraphView& view, const Element& element);

// Deletes these with their labels and parts.
void erase_with_parts(const Scene& scene, const std::vector<Element*>& items);

}  // namespace vc::drawing
