// Profile `notes`: any Markdown folder, read-only, in plain text within budgets.
#pragma once

#include <string>
#include <string_view>

#include "src/profiles/markdown_folder/plain_notes.h"
#include "src/tools/core/call.h"

namespace vc::profiles {

Result<PlainNotes> plain_notes_of(const tools::Call& call);

// The note at a path from outside, within the budget for one note.
Result<std::string> read_budgeted_note(tools::Call& call, std::string_view given);

}  // namespace vc::profiles
