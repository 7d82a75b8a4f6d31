// `--vault NAME=FOLDER`, repeated, and the scope entries that bind one vault only.
#pragma once

#include <string_view>

#include "src/cli/settings/environment.h"
#include "src/config/config.h"

namespace vc::cli {

// Stands between the values of a repeated --vault, since no argument can hold it.
inline constexpr std::string_view kVaultSeparator{"\0", 1};

// Takes the values of --vault from `config.vault.root`, and gives each vault its folder and scopes.
// The first is left in `config.vault`.
Result<void> settle_vaults(config::Config& config, const NamedValues& variables);

}  // namespace vc::cli
