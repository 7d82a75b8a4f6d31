// Finding the file that a caller means. Nothing outside the read scope is ever named.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "base/result.h"
#include "policy/path_gate.h"

namespace vc::vault {
class VaultReader;
}  // namespace vc::vault

namespace vc::notes {

class IndexView;

// Whether a file is there. Fails with path_is_directory for a folder.
Result<bool> file_exists_at(const vault::VaultReader& files, const policy::ReadPath& path);

// note_missing, suggesting similar names in the same folder and the same name in others.
Error missing_note_error(const vault::VaultReader& files, const policy::ReadPath& path);

// The file at `path`, or else the one in its folder whose name differs only in case. Fails with
// ambiguous_path or note_missing. For reading only: a write must name its file exactly.
Result<policy::ReadPath> find_file_forgivingly(const vault::VaultReader& files,
                                               const policy::ReadPath& path);

// The readable files that a name fits as a link would: in any case, with or without ".md" and
// leading folders. Only those that have it as their whole path, if any do.
std::vector<std::string> files_called(const IndexView& view, std::string_view name);

}  // namespace vc::notes
