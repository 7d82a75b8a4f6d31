#include "src/cli/setup/clients.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "base/json.h"
#include "base/text/strings.h"
#include "base/text/unicode.h"

namespace vc::cli {
namespace {

constexpr std::array<KnownClient, 5> kKnownClients = {{
    {"claude-desktop", "Claude Desktop",
     "Add this to claude_desktop_config.json (Settings, Developer, Edit Config):",
     &InstalledApps::claude_desktop, "mcpServers"},
    {"claude-code", "Claude Code", "Run this:", &InstalledApps::claude_code, "mcpServers", true,
     true},
    {"cursor", "Cursor", "Add this to ~/.cursor/mcp.json:", &InstalledApps::cursor, "mcpServers",
     true, true},
    {"vscode", "VS Code", "Add this to .vscode/mcp.json:", &InstalledApps::vscode, "servers", true,
     true},
    {"codex", "Codex", "Add this to ~/.codex/config.toml:", &InstalledApps::codex, "mcp_servers",
     false, false, with_toml_entry},
}};

}  // namespace

Result<EditedConfiguration> KnownClient::with_server(std::string_view text,
                                                     std::string_view server_name,
                                                     const Launch& launch) const {
  std::vector<std::string> words = launch.arguments;
  words.push_back(launch.program);
  for (const std::string& word : words) {
    if (!fills_in_variables || !contains(word, "${")) continue;
    return Error(Errc::invalid_arguments,
                 fmt::format("{} would take part of {} for a variable.", title, quote(word)),
                 "Rename that folder, so that it has no ${.");
  }
  Json server = Json::object();
  if (names_transport) server["type"] = "stdio";
  server["command"] = launch.program;
  server["args"] = launch.arguments;
  for (const auto& [variable, value] : launch.variables) server["env"][variable] = value;
  return with_entry(text, group, server_name, server);
}

std::span<const KnownClient> known_clients() {
  return kKnownClients;
}

Result<const KnownClient*> find_client(std::string_view name) {
  const std::string key = replace_all(ascii_lower(name), "vs-code", "vscode");
  const auto* const client = std::ranges::find(kKnownClients, key, &KnownClient::name);
  if (client != kKnownClients.end()) return client;
  return Error(Errc::invalid_arguments, fmt::format("There is no client {}.", quote(key)),
               "Name claude-desktop, claude-code, cursor, vscode or codex. Most others take what "
               "cursor does.");
}

std::vector<std::string_view> client_names() {
  std::vector<std::string_view> names(kKnownClients.size());
  std::ranges::transform(kKnownClients, names.begin(), &KnownClient::name);
  return names;
}

}  // namespace vc::cli
