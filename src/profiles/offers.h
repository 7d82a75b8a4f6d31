// Each profile's instructions, resources and prompts.
#pragma once

#include "src/config/config.h"
#include "src/mcp/offer.h"
#include "src/tools/core/tool.h"

namespace vc::profiles {

mcp::Offer offer_for(config::Profile profile);

std::vector<tools::Tool> secondbrain_tools();
std::vector<tools::Tool> markdown_folder_tools();

mcp::Offer markdown_folder_offer();

}  // namespace vc::profiles
