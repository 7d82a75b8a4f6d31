// Saves a change to a sequence diagram, a Gantt chart or a timeline, and replies as for any
// drawing.
#pragma once

#include <string>

#include "drawing/edit/charts/chart_edits.h"
#include "src/tools/drawing/shared.h"

namespace vc::tools {

// The ids go under `key`.
Result<Reply> save_chart_edit(WriteCall& call, EditedDrawing& edited, const std::string& key,
                              Result<drawing::ChartEdit> edit);
Result<Reply> save_chart_layout(WriteCall& call, EditedDrawing& edited,
                                Result<drawing::ChartEdit> edit);

}  // namespace vc::tools
