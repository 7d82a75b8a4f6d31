#pragma once

#include <vector>

#include "policy/denials.h"
#include "vault/disk/root.h"

namespace vc::vault {

// Every file and folder but dot-files, whatever the scopes say; parents first. Not for a result.
std::vector<policy::VaultEntry> list_everything(const VaultRoot& root);

}  // namespace vc::vault
