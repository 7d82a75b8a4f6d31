// The readers of the kinds that are no graphs. The cursor is just past the word that names the
// kind, and the builder takes only the title and the warnings.
#pragma once

#include "drawing/mermaid/builder.h"
#include "drawing/model/chart.h"

namespace vc::drawing::mermaid {

Result<Sequence> read_sequence(Cursor cursor, DiagramBuilder& builder);
Result<Gantt> read_gantt(Cursor cursor, DiagramBuilder& builder);
Result<Timeline> read_timeline(Cursor cursor, DiagramBuilder& builder);

}  // namespace vc::drawing::mermaid
