#include "src/tools/structure/structure_tools.h"

#include "src/tools/catalogue.h"

namespace vc::tools {

structure::PlanContext plan_context(WriteCall& call) {
  return {call.transaction(), call.progress(), [&call] { return call.index(); },
          call.vault().root()};
}

std::vector<Tool> structure_tools() {
  return {create_folder_tool(), move_path_tool(),     rename_tool(),      restructure_note_tool(),
          delete_note_tool(),   delete_folder_tool(), get_history_tool(), undo_tool(),
          get_links_tool(),     check_vault_tool()};
}

}  // namespace vc::tools
