// tools/list and tools/call, with confirmation in both eras.
#pragma once

#include <memory>

#include "src/mcp/session/exchange.h"
#include "src/mcp/session/workers.h"
#include "src/mcp/tool_host.h"

namespace vc::mcp {

Json list_tools(const ToolHost& host, Revision revision);

// Returns at once. A session's writing calls run in the order in which they came, and all others
// side by side. A call that waits for a person holds no thread and no place in that order.
void start_tool_call(const ToolHost& host, Workers& workers,
                     const std::shared_ptr<Exchange>& exchange);

}  // namespace vc::mcp
