#pragma once

// What differs between systems about a server's TCP sockets.

#include <cstdint>

namespace vc::platform {

using Socket = std::intptr_t;

// Before binding. Connections that have just closed then do not hold the port, but a listener does.
void prepare_to_listen(Socket socket);

// Whether a loopback connection may be given what `open_in_browser` was meant to pass on. On Linux,
// where that shows a URL to every user, only one that this user or root has made.
bool may_be_own_browser(Socket connection);

}  // namespace vc::platform
