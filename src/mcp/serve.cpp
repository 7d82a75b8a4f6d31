#include "src/mcp/serve.h"

#include <fmt/format.h>

#include "notes/index/index.h"
#include "src/mcp/server.h"
#include "src/mcp/stdio/stdio.h"
#include "src/offers/offers.h"
#include "src/tools/toolbox.h"

namespace vc {

int serve(Toolbox& toolbox) {
  const Config& config = toolbox.config();
  mcp::Server server(toolbox, offer_for(config.profile));
  const auto start_index = [&] { toolbox.index().start(); };
  mcp::serve_stdio(server, start_index);
  return 0;
}

}  // namespace vc
