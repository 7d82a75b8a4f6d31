#pragma once

#include "src/tools/core/tool.h"

namespace vc::tools {

Tool search_notes_tool();
Tool list_tags_tool();

}  // namespace vc::tools
