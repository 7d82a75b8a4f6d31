#pragma once

#include <vector>

#include "vault/staging/overlay.h"
#include "vault/transaction.h"

namespace vc::vault {

// Stages the reverse of `record`, and adds to `deletions` what that would delete once more. Gives
// `conflict`, naming the files, where the vault has since changed so that it no longer fits.
Result<void> stage_reverse(const Record& record, const VaultReader& staged, Overlay& overlay,
                           std::vector<Deletion>& deletions);

}  // namespace vc::vault
