// The first question of most plans: is there something at this path?
#pragma once

#include "base/result.h"
#include "vault/reader.h"

namespace vc::structure {

// Gives `note_missing`, with the readable names beside the path that resemble it.
Result<vault::FileInfo> existing_item(const vault::VaultReader& reader,
                                      const policy::ListPath& path);

// The same, and `path_is_directory` for a folder.
Result<void> existing_file(const vault::VaultReader& reader, const policy::ReadPath& path);

}  // namespace vc::structure
