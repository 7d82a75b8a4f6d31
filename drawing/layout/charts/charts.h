// The layouts of the charts that are drawn from their text alone. The top left is near the origin.
#pragma once

#include "drawing/layout/charts/plate.h"
#include "drawing/model/chart.h"

namespace vc::drawing {

// The item that every such chart has.
inline constexpr const char* kAxisItem = "time axis";

Plate lay_out_gantt(const Gantt& gantt, const ChartMetrics& paper);
Plate lay_out_timeline(const Timeline& timeline, const ChartMetrics& paper);

}  // namespace vc::drawing
