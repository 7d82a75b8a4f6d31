#pragma once

#include <functional>
#include <string>

#include "src/tools/vault_router.h"

namespace vc::review {

struct PageAddresses {
  std::string lasting;      // holds the secret that every request needs
  std::string for_browser;  // leads there once, and only for this user, so others may see it
};

// Serves the page on 127.0.0.1 until the process is told to stop. Port 0 takes a free one.
Result<void> serve_page(const tools::VaultRouter& vaults, int port,
                        const std::function<void(const PageAddresses&)>& on_ready);

}  // namespace vc::review
