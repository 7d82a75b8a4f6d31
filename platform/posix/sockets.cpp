#include "platform/sockets.h"

#include <sys/socket.h>

namespace vc::platform {

void prepare_to_listen(Socket socket) {
  const int on = 1;
  ::setsockopt(static_cast<int>(socket), SOL_SOCKET, SO_REUSEADDR, &on, sizeof on);
}

}  // namespace vc::platform
