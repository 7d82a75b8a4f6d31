#include "src/mcp/stdio/stdio.h"

#include <fcntl.h>
#include <unistd.h>

#include <cerrno>
#include <memory>
#include <string>
#include <utility>

#include "src/mcp/server.h"
#include "src/mcp/stdio/line_splitter.h"
#include "src/mcp/stdio/line_writer.h"
#include "src/net/stop_signal.h"

namespace vc::mcp {
namespace {

// Whatever a library prints then goes to the log instead of into the protocol.
int take_standard_output() {
  const int descriptor = ::fcntl(STDOUT_FILENO, F_DUPFD_CLOEXEC, STDERR_FILENO + 1);
  if (descriptor < 0) return STDOUT_FILENO;
  ::dup2(STDERR_FILENO, STDOUT_FILENO);
  return descriptor;
}

// To its end, or until the signal.
void read_standard_input(LineSplitter& lines, const net::StopSignal& stop) {
  std::string buffer(std::size_t{64} * 1024, '\0');
  while (stop.wait_for_input(STDIN_FILENO)) {
    const ssize_t count = ::read(STDIN_FILENO, buffer.data(), buffer.size());
    if (count > 0) {
      lines.feed({buffer.data(), static_cast<std::size_t>(count)});
    } else if (count == 0 || (errno != EINTR && errno != EAGAIN)) {
      lines.end_line();
      return;
    }
  }
}

}  // namespace

void serve_stdio(Server& server, const std::function<void()>& on_ready) {
  const auto output = std::make_shared<LineWriter>(take_standard_output());
  const auto session = std::make_shared<Session>("", output);
  LineSplitter lines([&](Message message) {
    server.receive(std::move(message), {.session = session, .channel = output});
  });
  on_ready();
  // Clients close the input and then send SIGTERM, which must not cut a commit short.
  const net::StopSignal stop;
  read_standard_input(lines, stop);
  stop.run_cancellable(
      [&] {
        server.end_input(*session);
        server.wait_until_idle();
      },
      [&] { session->cancel_all(); });
}

}  // namespace vc::mcp
