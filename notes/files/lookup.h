// Finding the file that a caller means. Nothing outside the read scope is ever named.
#pragma once

#include "base/result.h"
#include "policy/path_gate.h"

namespace vc::vault {
class VaultReader;
}  // namespace vc::vault

namespace vc::notes {

// Whether a file is there. Fails with path_is_directory for a folder.
Result<bool> file_exists_at(const vault::VaultReader& files, const policy::ReadPath& path);

// note_missing, suggesting similar names in the same folder and the same name in others.
Error missing_note_error(const vault::VaultReader& files, const policy::ReadPath& path);

// The file at `path`, or else the one in its folder whose name differs only in case. Fails with
// ambiguous_path or note_missing. For reading only: a write must name its file exactly.
Result<policy::ReadPath> find_file_forgivingly(const vault::VaultReader& files,
                                               const policy::ReadPath& path);

}  // namespace vc::notes
