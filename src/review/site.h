#pragma once

#include <functional>
#include <string>

#include "src/tools/vault_router.h"

namespace vc::review {

// Serves the page on 127.0.0.1 until the process is told to stop. Port 0 takes a free one.
// `on_ready` is given the address, which holds the secret that every request needs.
Result<void> serve_page(const tools::VaultRouter& vaults, int port,
                        const std::function<void(const std::string& address)>& on_ready);

}  // namespace vc::review
