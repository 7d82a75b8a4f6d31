#pragma once

#include <optional>
#include <string>

#include "platform/trash.h"
#include "vault/disk/root.h"
#include "vault/journal/record.h"

namespace vc::vault {

// Completes the steps of a draft that has its id: gives them scratch names and places in the trash
// (the vault's own, without `system_trash`), and groups them in waves.
void schedule_steps(const VaultRoot& root, const std::optional<platform::SystemTrash>& system_trash,
                    Record& record);

}  // namespace vc::vault
