// The tools that reorganise a vault, inspect its links and take changes back.
#pragma once

#include "src/tools/core/tool.h"
#include "structure/rewrite/rewriter.h"

namespace vc::tools {

structure::PlanContext plan_context(WriteCall& call);

// [{path, links}], cut at the limit for lists.
Json listed_places(const structure::PlacesByFile& places);

// Adds `referencesRewritten`, `filesRewritten` and `rewritten`, and where there are any
// `leftAlone`, `leftAloneCount`, `leftBroken`, `filesLeftBroken` and `notice`.
Json with_rewrites(Json fields, const structure::RewriteReport& report);

Tool create_folder_tool();
Tool move_path_tool();
Tool rename_tool();
Tool restructure_note_tool();
Tool delete_note_tool();
Tool delete_folder_tool();
Tool get_history_tool();
Tool undo_tool();
Tool get_links_tool();
Tool check_vault_tool();

}  // namespace vc::tools
