#pragma once

#include <cstddef>
#include <memory>

#include "src/mcp/wire/channel.h"

namespace vc::mcp {

// A channel for all the messages of a JSON-RPC batch, which only revision 2025-03-26 has. After
// the last of them it finishes `whole` with one array.
std::shared_ptr<Channel> make_batch_channel(std::shared_ptr<Channel> whole, std::size_t messages);

}  // namespace vc::mcp
