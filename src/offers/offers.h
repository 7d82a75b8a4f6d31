// Each profile's instructions, resources and prompts.
#pragma once

#include "src/config/config.h"
#include "src/mcp/offer.h"

namespace vc {

mcp::Offer offer_for(Profile profile);

mcp::Offer obsidian_offer();
mcp::Offer markdown_folder_offer();

}  // namespace vc
