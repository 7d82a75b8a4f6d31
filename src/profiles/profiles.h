// What each profile brings: its defaults, tools, instructions, resources and prompts.
#pragma once

#include <vector>

#include "src/config/config.h"
#include "src/mcp/offer.h"
#include "src/tools/toolbox.h"

namespace vc::profiles {

// Before and after the other settings are read.
void apply_defaults(config::Config& config);
void apply_rules(config::Config& config);

// Whether the settings list them or not.
std::vector<tools::Tool> tools_of(config::Profile profile);
mcp::Offer offer_for(const tools::Toolbox& toolbox);

// Starts in the background what the tools search: the index, documents, and any model.
void start_reading(const tools::Toolbox& toolbox);

// Each is defined in the subfolder of its name.
std::vector<tools::Tool> secondbrain_tools();
std::vector<tools::Tool> markdown_folder_tools();
mcp::Offer markdown_folder_offer(const tools::Toolbox& toolbox);

}  // namespace vc::profiles
