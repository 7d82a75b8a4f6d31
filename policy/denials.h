#pragma once

#include <functional>
#include <string>
#include <vector>

#include "policy/path_gate.h"

namespace vc::policy {

struct VaultEntry {
  std::string path;
  bool is_folder = false;
};

struct Denials {
  Scopes scopes;
  std::vector<std::string> idle_paths{};  // name nothing yet, and resemble nothing
};

// Reads deny paths and excluded folders as the operator meant them: without quotes or brackets,
// with a file's extension, with a comma inside a name, or parted by semicolons. One that still
// names nothing protects nothing, so a variable or a near miss gives `invalid_arguments`.
// `everything` lists the vault without dot-files, and is called only for such a path.
Result<Denials> read_denials(Scopes scopes, const NameSource& names,
                             const std::function<std::vector<VaultEntry>()>& everything);

}  // namespace vc::policy
