#pragma once

#include "src/mcp/offer.h"

namespace vc::tools {

// The instructions, resources and prompts of the `obsidian` profile.
mcp::Offer obsidian_offer();

}  // namespace vc::tools
