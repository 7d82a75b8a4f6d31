// tools/list and tools/call, with confirmation in both eras.
#pragma once

#include <memory>

#include "src/mcp/session/exchange.h"
#include "src/mcp/session/workers.h"

namespace vc::tools {
class Toolbox;
}  // namespace vc::tools

namespace vc::mcp {}

namespace vc::mcp {

Json list_tools(const tools::Toolbox& toolbox, Revision revision);

// Returns at once. A session's writing calls run in the order in which they came, and all others
// side by side. A call that waits for a person holds no thread and no place in that order.
void start_tool_call(const tools::Toolbox& toolbox, Workers& workers,
                     const std::shared_ptr<Exchange>& exchange);

}  // namespace vc::mcp
