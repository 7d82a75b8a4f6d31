// The tools that concern Obsidian's window.
#pragma once

#include "src/tools/core/tool.h"

namespace vc::tools {

Tool open_in_ui_tool();
Tool get_workspace_tool();
Tool list_commands_tool();
Tool execute_command_tool();

}  // namespace vc::tools
