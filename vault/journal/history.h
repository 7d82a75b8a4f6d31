#pragma once

#include <string_view>
#include <vector>

#include "policy/path_gate.h"
#include "vault/journal/journal.h"

namespace vc::vault {

// Both of these treat a change with any unreadable file as if it were not there.
Result<std::vector<HistoryEntry>> read_history(const Journal& journal, const policy::PathGate& gate,
                                               const HistoryQuery& query);

// Gives `change_missing` for a change that is unknown or cannot be undone, `path_forbidden` for one
// outside today's write scope, and `conflict` for one that is undone already, or that moved a file
// which has since moved on.
Result<Record> find_undoable(const Journal& journal, const policy::PathGate& gate,
                             std::string_view id);

}  // namespace vc::vault
