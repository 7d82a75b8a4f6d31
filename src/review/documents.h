// The two HTML documents. Each is whole in itself, and holds nothing of any vault.
#pragma once

#include <span>
#include <string>

#include "src/mcp/offer.h"
#include "src/tools/core/tool.h"

namespace vc::review {

std::string page_document();

// Lets the page run its own script and style, and ask its own server: nothing else.
std::string page_content_policy();

mcp::Viewer viewer_for(std::span<const tools::Tool> listed);

}  // namespace vc::review
