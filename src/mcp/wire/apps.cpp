#include "src/mcp/wire/apps.h"

#include <algorithm>

#include "base/json.h"

namespace vc::mcp {
namespace {

constexpr std::string_view kAppMimeType = "text/html;profile=mcp-app";

}  // namespace

bool shows_apps(const Json& client_capabilities) {
  const Json& extension = member(member(client_capabilities, "extensions"), kAppsExtension);
  return std::ranges::any_of(array_member(extension, "mimeTypes"), [](const Json& type) {
    return type.is_string() && type.get_ref<const std::string&>() == kAppMimeType;
  });
}

void link_viewer(Json& entries, const Viewer& viewer) {
  for (Json& entry : entries) {
    if (std::ranges::find(viewer.tools, string_member(entry, "name")) != viewer.tools.end()) {
      entry["_meta"]["ui"]["resourceUri"] = kViewerUri;
    }
  }
}

// It declares no domain, so the host allows it no network.
Json viewer_contents(const Viewer& viewer) {
  Json content = {{"uri", kViewerUri}, {"mimeType", kAppMimeType}, {"text", viewer.html}};
  content["_meta"]["ui"] = {{"prefersBorder", false},
                            {"availableDisplayModes", Json::array({"inline", "fullscreen"})}};
  return {{"contents", Json::array({std::move(content)})}};
}

}  // namespace vc::mcp
