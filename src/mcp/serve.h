#pragma once

namespace vc {

class Toolbox;

// Serves MCP on the configured transport, and starts the index once that is up. Returns the exit
// status when the client leaves, a signal comes, or the listener cannot start.
int serve(Toolbox& toolbox);

}  // namespace vc
