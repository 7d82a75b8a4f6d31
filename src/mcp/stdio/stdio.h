#pragma once

#include <functional>

namespace vc::mcp {

class Server;

// Serves one client on standard input and output. At the end of the input every call already
// received is answered; at SIGTERM or SIGINT they are cancelled.
void serve_stdio(Server& server, const std::function<void()>& on_ready);

}  // namespace vc::mcp
