#pragma once

#include <string>

#include "drawing/mermaid/builder.h"

namespace vc::drawing::mermaid {

// Reads a flowchart's node with its shape, label and class, and returns its id.
Result<std::string> read_flow_node(Cursor& cursor, DiagramBuilder& builder);

// Opens the frame of `subgraph id [Title]`. The cursor is past the keyword, and `start` at it.
Result<void> read_subgraph(Cursor& cursor, const Cursor& start, DiagramBuilder& builder);

// What lies between the bracket at the cursor and its partner.
Result<std::string_view> take_bracketed(Cursor& cursor);

}  // namespace vc::drawing::mermaid
