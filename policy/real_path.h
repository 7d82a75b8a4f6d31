#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "policy/path_gate.h"

namespace vc::policy {

struct RealPath {
  std::string path;
  bool is_link_target = false;
  // Whether Windows would take a name on the way for another file, a stream or a device.
  bool is_misread = false;
};

// Where a clean path leads, spelled as on disk as far as it exists. Empty if a symbolic link leads
// out of the vault or round in a circle. Looks at nothing outside the vault.
std::optional<RealPath> find_real_path(const NameSource& names, std::string_view path);

// Whether tools could reach a place, if scopes allowed. Both are absolute, with links resolved.
bool is_among_notes(std::string_view location, std::string_view vault_root);

}  // namespace vc::policy
