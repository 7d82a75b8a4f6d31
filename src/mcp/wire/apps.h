// The MCP Apps extension: a client that has it shows some tools' replies in a page of ours.
#pragma once

#include <string_view>

#include "base/json_fwd.h"
#include "src/mcp/offer.h"

namespace vc::mcp {

inline constexpr std::string_view kAppsExtension = "io.modelcontextprotocol/ui";
inline constexpr std::string_view kViewerUri = "ui://vc/view";  // short: many tools repeat it

bool shows_apps(const Json& client_capabilities);

// Names the viewer in those entries of tools/list that have a view.
void link_viewer(Json& entries, const Viewer& viewer);

// The result of reading kViewerUri.
Json viewer_contents(const Viewer& viewer);

}  // namespace vc::mcp
