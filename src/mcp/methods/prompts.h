#pragma once

#include "src/mcp/offer.h"
#include "src/mcp/wire/message.h"

namespace vc::mcp {

Json list_prompts(const Offer& offer);
RpcResult get_prompt(const Offer& offer, const Json& params);

}  // namespace vc::mcp
