#include "src/tools/ui/ui_tools.h"

#include "src/tools/catalogue.h"

namespace vc::tools {

std::vector<Tool> ui_tools() {
  return {open_in_ui_tool(), get_workspace_tool(), list_commands_tool(), execute_command_tool()};
}

}  // namespace vc::tools
