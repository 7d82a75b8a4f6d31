// The first question of most plans: is there something at this path?
#pragma once

#include "base/result.h"
#include "vault/reader.h"

namespace vc {

// Gives `note_missing`, with the readable names beside the path that resemble it.
Result<FileInfo> existing_item(const VaultReader& reader, const ListPath& path);

// The same, and `path_is_directory` for a folder.
Result<void> existing_file(const VaultReader& reader, const ReadPath& path);

}  // namespace vc
