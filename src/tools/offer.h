#pragma once

#include "src/mcp/offer.h"
#include "src/tools/toolbox.h"

namespace vc::tools {

// The instructions, resources and prompts of the `obsidian` profile.
mcp::Offer obsidian_offer(const Toolbox& toolbox);

}  // namespace vc::tools
