#pragma once

#include <functional>

#include "base/result.h"

namespace vc::config {
struct Config;
}  // namespace vc::config

namespace vc::mcp {

class Server;

// Serves Streamable HTTP until SIGTERM or SIGINT, then lets the calls under way finish. Fails only
// if the listener cannot start.
Result<void> serve_http(Server& server, const config::Config& config,
                        const std::function<void()>& on_ready);

}  // namespace vc::mcp
