#pragma once

#include <vector>

#include "src/mcp/offer.h"

namespace vc::tools {

// The long jobs that people ask for most. Each has the agent show a preview before it writes.
std::vector<mcp::Prompt> obsidian_prompts();

}  // namespace vc::tools
