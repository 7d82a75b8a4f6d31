#pragma once

#include "src/tools/core/tool.h"

namespace vc::tools {

// Lets the tool's path arguments name a note as people do: "[[Name]]", and in a read also without
// its ".md" or its folder. The handler gets the exact path.
void accept_note_names(Tool& tool);

}  // namespace vc::tools
