// One reader for each kind of diagram. The cursor is just past the word that names the kind.
#pragma once

#include "drawing/mermaid/builder.h"

namespace vc::drawing::mermaid {

Result<void> read_flowchart(Cursor cursor, DiagramBuilder& builder);
Result<void> read_state_diagram(Cursor cursor, DiagramBuilder& builder);
Result<void> read_class_diagram(Cursor cursor, DiagramBuilder& builder);
Result<void> read_er_diagram(Cursor cursor, DiagramBuilder& builder);
Result<void> read_mindmap(Cursor cursor, DiagramBuilder& builder);

}  // namespace vc::drawing::mermaid
