#include "src/mcp/serve.h"

#include <fmt/format.h>

#include "notes/index/index.h"
#include "src/mcp/http/http.h"
#include "src/mcp/server.h"
#include "src/mcp/stdio/stdio.h"
#include "src/offers/offers.h"
#include "src/tools/toolbox.h"

namespace vc {

int serve(Toolbox& toolbox) {
  const Config& config = toolbox.config();
  mcp::Server server(toolbox, offer_for(config.profile));
  const auto start_index = [&] { toolbox.index().start(); };
  if (config.transport == Transport::stdio) {
    mcp::serve_stdio(server, start_index);
    return 0;
  }
  const Result<void> served = mcp::serve_http(server, config, start_index);
  if (served) return 0;
  log_line(LogLevel::critical, fmt::format("{} {}", served.error().message, served.error().hint));
  return 2;
}

}  // namespace vc
