#include "platform/sockets.h"

namespace vc::platform {

// That is the default here, and SO_REUSEADDR would let a second listener take the port.
void prepare_to_listen(Socket /*socket*/) {}

// Only an administrator can read the arguments of another user's program.
bool may_be_own_browser(Socket /*connection*/) {
  return true;
}

}  // namespace vc::platform
