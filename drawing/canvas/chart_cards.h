// A sequence diagram, a Gantt chart or a timeline as cards and groups, which is all a canvas has.
#pragma once

#include "base/result.h"
#include "drawing/model/chart.h"

namespace vc::drawing {

// Labels are Markdown. Every node and frame has its box, and the top left is near the origin.
Result<Graph> chart_cards(const Chart& chart);

}  // namespace vc::drawing
