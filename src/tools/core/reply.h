#pragma once

#include "base/error.h"
#include "src/mcp/wire/reply.h"

namespace vc::tools {

using mcp::Reply;
using mcp::ReplyImage;

// The failure envelope of the `obsidian` tools.
Reply failure_reply(const Error& error);

}  // namespace vc::tools
