#pragma once

#include <string>

#include "drawing/mermaid/builder.h"

namespace vc::drawing::mermaid {

// Reads a flowchart's node with its shape, label and class, and returns its id.
Result<std::string> read_flow_node(Cursor& cursor, DiagramBuilder& builder);

// Opens the frame of `subgraph id [Title]`. The cursor is past the keyword, and `start` at it.
Result<void> read_subgraph(Cursor& cursor, const Cursor& start, DiagramBuilder& builder);

// Mermaid lets those of an HTML attribute pass, and often those after a backslash.
bool has_harmless_quotes(std::string_view written);
// Tells of what Mermaid refuses in the label of a node or a link, which lies ahead of `before`.
void check_flow_label(const Cursor& before, std::string_view written, DiagramBuilder& builder);

// What lies between the bracket at the cursor and its partner.
Result<std::string_view> take_bracketed(Cursor& cursor);

}  // namespace vc::drawing::mermaid
