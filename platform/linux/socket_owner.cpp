#include <fmt/core.h>
#include <netinet/in.h>
#include <sys/socket.h>
#include <unistd.h>

#include <fstream>

#include "base/text/strings.h"
#include "platform/sockets.h"

namespace vc::platform {
namespace {

// As /proc/net/tcp spells one end of a connection.
std::string listed_end(Socket connection, int (*name_end)(int, sockaddr*, socklen_t*)) {
  sockaddr_in end{};
  socklen_t size = sizeof end;
  name_end(static_cast<int>(connection), reinterpret_cast<sockaddr*>(&end), &size);
  return fmt::format("{:08X}:{:04X}", end.sin_addr.s_addr, ntohs(end.sin_port));
}

}  // namespace

bool may_be_own_browser(Socket connection) {
  // The client's own row. State 01 is "established": a socket that is closing counts as root's.
  const std::string wanted = fmt::format(": {} {} 01 ", listed_end(connection, ::getpeername),
                                         listed_end(connection, ::getsockname));
  constexpr std::size_t kUserColumn = 7;
  std::ifstream sockets("/proc/net/tcp");
  for (std::string row; std::getline(sockets, row);) {
    if (!contains(row, wanted)) continue;
    const auto user = parse_integer(split_words(row).at(kUserColumn));
    return user == ::geteuid() || user == 0;
  }
  return false;
}

}  // namespace vc::platform
