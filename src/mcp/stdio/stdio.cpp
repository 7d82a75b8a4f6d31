#include "src/mcp/stdio/stdio.h"

#include <memory>
#include <string>
#include <utility>

#include "platform/streams.h"
#include "src/mcp/server.h"
#include "src/mcp/stdio/line_splitter.h"
#include "src/mcp/stdio/line_writer.h"

namespace vc::mcp {
namespace {

// To its end, or until the signal.
void read_lines(LineSplitter& lines, const platform::StopSignal& stop) {
  std::string buffer(std::size_t{64} * 1024, '\0');
  while (const auto count = platform::read_standard_input(buffer, stop)) {
    if (*count == 0) return lines.end_line();
    lines.feed({buffer.data(), *count});
  }
}

}  // namespace

void serve_stdio(Server& server, const std::function<void()>& on_ready) {
  const auto output = std::make_shared<LineWriter>();
  const auto session = std::make_shared<Session>("", output);
  LineSplitter lines([&](Message message) {
    server.receive(std::move(message), {.session = session, .channel = output});
  });
  on_ready();
  // Clients close the input and then send SIGTERM, which must not cut a commit short.
  const platform::StopSignal stop;
  read_lines(lines, stop);
  stop.run_cancellable(
      [&] {
        server.end_input(*session);
        server.wait_until_idle();
      },
      [&] { session->cancel_all(); });
}

}  // namespace vc::mcp
