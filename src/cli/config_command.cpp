// What to paste into each MCP client.

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cstdio>
#include <filesystem>

#include "base/text/strings.h"
#include "base/text/unicode.h"
#include "platform/process.h"
#include "src/cli/settings/load.h"
#include "src/cli/shell_session.h"
#include "src/cli/terminal.h"
#include "src/tools/bridge/bridge.h"

namespace vc::cli {
namespace {

namespace fs = std::filesystem;

struct Launch {
  std::string program;
  std::vector<std::string> arguments;
  NamedValues variables;  // secrets too, since other users can see arguments
};

Json launch_json(const Launch& launch) {
  Json server{{"command", launch.program}, {"args", launch.arguments}};
  for (const auto& [name, value] : launch.variables) server["env"][name] = value;
  return server;
}

std::string mcp_servers_snippet(const Launch& launch) {
  return dump_json({{"mcpServers", {{"vaultcarver", launch_json(launch)}}}}, 2);
}

std::string vscode_snippet(const Launch& launch) {
  Json server{{"type", "stdio"}};
  server.update(launch_json(launch));
  return dump_json({{"servers", {{"vaultcarver", server}}}}, 2);
}

// JSON's strings and arrays of them are also TOML.
std::string codex_snippet(const Launch& launch) {
  std::string text = fmt::format("[mcp_servers.vaultcarver]\ncommand = {}\nargs = {}",
                                 dump_json(launch.program), dump_json(launch.arguments));
  for (const auto& [name, value] : launch.variables)
    text += fmt::format("\nenv.{} = {}", name, dump_json(value));
  return text;
}

std::string shell_word(std::string_view word) {
  const auto is_plain = [](char c) { return is_ascii_alnum(c) || contains("-_./=,:", {&c, 1}); };
  if (std::ranges::all_of(word, is_plain)) return std::string(word);
  return "'" + replace_all(word, "'", "'\\''") + "'";
}

std::string claude_code_snippet(const Launch& launch) {
  std::string line = "claude mcp add --scope user vaultcarver";
  for (const auto& [name, value] : launch.variables)
    line += " --env " + shell_word(name + "=" + value);
  line += " -- " + shell_word(launch.program);
  for (const std::string& argument : launch.arguments) line += " " + shell_word(argument);
  return line;
}

struct KnownClient {
  std::string_view name;
  std::string_view where;
  std::string (*snippet)(const Launch&);
};

constexpr std::array<KnownClient, 5> kKnownClients = {{
    {"claude-desktop", "Add this to claude_desktop_config.json (Settings, Developer, Edit Config):",
     mcp_servers_snippet},
    {"claude-code", "Run this:", claude_code_snippet},
    {"cursor", "Add this to ~/.cursor/mcp.json:", mcp_servers_snippet},
    {"vscode", "Add this to .vscode/mcp.json:", vscode_snippet},
    {"codex", "Add this to ~/.codex/config.toml:", codex_snippet},
}};

std::vector<std::string> vault_arguments(const tools::VaultRouter& vaults) {
  const std::vector<config::NamedVault>& named = vaults.config().vaults;
  if (named.empty()) return {vaults.vault().root()};
  std::vector<std::string> arguments(named.size());
  for (std::size_t at = 0; at < named.size(); ++at) {
    arguments[at] =
        fmt::format("--vault={}={}", named[at].name, vaults.toolboxes()[at]->vault().root());
  }
  return arguments;
}

// Every setting in force, whether it came as a flag or a variable: the client has neither.
Launch launch_for(const Invocation& invocation, const tools::VaultRouter& vaults) {
  Launch launch{.program = platform::program_path(), .arguments = vault_arguments(vaults)};
  for (const Setting& setting : all_settings()) {
    const auto given =
        find_given(setting, invocation.flags, invocation.variables, invocation.config.profile);
    const bool is_for_http = setting.section == "HTTP" || setting.section == "Authentication";
    if (!given || setting.flag == "vault" || is_for_http) continue;
    std::string value(given->value);
    const bool is_path = setting.flag.ends_with("-dir") || setting.value_name == "FILE";
    if (is_path && !value.starts_with('~')) value = fs::absolute(value).string();
    if (setting.value_name == "SECRET") {
      launch.variables.emplace(setting.variable, value);
    } else {
      const bool stands_alone = setting.value_name.empty() && value == "true";
      launch.arguments.push_back(
          fmt::format("--{}{}", setting.flag, stands_alone ? "" : "=" + value));
    }
  }
  for (const auto& variable : invocation.variables) {
    const bool is_otel = variable.first.starts_with("OTEL_") && variable.first != "OTEL_ENABLED";
    if (is_otel && invocation.config.telemetry.enabled) launch.variables.insert(variable);
  }
  // Without the first two, commands in this shell would use another journal and cache.
  for (const std::string name : {"XDG_STATE_HOME", "XDG_CACHE_HOME", "SSL_CERT_FILE"}) {
    const auto found = invocation.variables.find(name);
    const bool is_of_use =
        name != "SSL_CERT_FILE" || tools::checks_certificate(invocation.config.bridge);
    if (found != invocation.variables.end() && is_of_use) launch.variables.insert(*found);
  }
  return launch;
}

Result<int> run_config(const Invocation& invocation) {
  const std::string name = replace_all(ascii_lower(invocation.operands[0]), "vs-code", "vscode");
  const auto* const client = std::ranges::find(kKnownClients, name, &KnownClient::name);
  if (client == kKnownClients.end()) {
    return Error(Errc::invalid_arguments, fmt::format("There is no client {}.", quote(name)),
                 "Name claude-desktop, claude-code, cursor, vscode or codex. Most others take what "
                 "cursor does.");
  }
  if (const config::HttpOptions& http = invocation.config.http;
      invocation.config.transport == config::Transport::http) {
    return Error(Errc::invalid_arguments, "A server that a client starts itself cannot use HTTP.",
                 fmt::format("Leave out --http. Or start the server yourself, and give the client "
                             "the address that it logs, with port {}.",
                             http.port));
  }
  VC_TRY(const auto vaults, open_vaults(invocation.config));
  fmt::print(stderr, "{}\n", client->where);
  print_out(client->snippet(launch_for(invocation, *vaults)) + "\n");
  return kExitOk;
}

}  // namespace

std::vector<std::string_view> client_names() {
  std::vector<std::string_view> names(kKnownClients.size());
  std::ranges::transform(kKnownClients, names.begin(), &KnownClient::name);
  return names;
}

Command config_command() {
  return {.name = "config",
          .operands = "CLIENT",
          .least_operands = 1,
          .most_operands = 1,
          .summary =
              "Print the set-up for claude-desktop, claude-code, cursor, vscode or codex, with the "
              "settings given.",
          .run = run_config};
}

}  // namespace vc::cli
