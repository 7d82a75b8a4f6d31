// What the history and undo tools share.
#pragma once

#include <cstddef>
#include <vector>

#include "base/json_fwd.h"
#include "vault/change.h"

namespace vc::tools {

// `files`, cut at `most`, and `fileCount`.
void add_changed_files(Json& fields, const std::vector<vault::ChangedFile>& files,
                       std::size_t most);

}  // namespace vc::tools
