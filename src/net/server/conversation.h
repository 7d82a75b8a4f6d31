#pragma once

#include <functional>

#include "src/net/server/connection.h"
#include "src/net/server/request.h"

namespace vc::net {

// Serves a connection's requests until it ends, on the calling thread. `set_busy` hears when a
// request has its handler's attention and when it no longer does; it gives false to end the
// connection instead.
void converse(Connection& connection, const HttpHandler& handler,
              const std::function<bool(bool busy)>& set_busy);

}  // namespace vc::net
