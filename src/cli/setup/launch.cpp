#include "src/cli/setup/launch.h"

#include <fmt/core.h>

#include <filesystem>

#include "platform/process.h"
#include "src/cli/settings/load.h"
#include "src/cli/shell_session.h"
#include "src/tools/bridge/bridge.h"

namespace vc::cli {
namespace {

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

// One that is taken from the working folder, which is another under a client.
bool names_a_path(const Setting& setting, std::string_view value) {
  if (setting.flag == "model") return value != "none";
  return setting.value_name == "FILE" ||
         (setting.value_name == "FOLDER" && setting.flag.ends_with("-dir"));
}

void add_settings(Launch& launch, const Invocation& invocation) {
  for (const Setting& setting : all_settings()) {
    const auto given =
        find_given(setting, invocation.flags, invocation.variables, invocation.config.profile);
    const bool is_for_http = setting.section == "HTTP" || setting.section == "Authentication";
    if (!given || setting.flag == "vault" || is_for_http) continue;
    std::string value(given->value);
    if (names_a_path(setting, value) && !value.starts_with('~'))
      value = std::filesystem::absolute(value).string();
    if (setting.value_name == "SECRET") {
      launch.variables.emplace(setting.variable, value);
      launch.holds_secret = true;
    } else {
      const bool stands_alone = setting.value_name.empty() && value == "true";
      launch.arguments.push_back(
          fmt::format("--{}{}", setting.flag, stands_alone ? "" : "=" + value));
    }
  }
  for (const auto& variable : invocation.variables) {
    const bool is_otel = variable.first.starts_with("OTEL_") && variable.first != "OTEL_ENABLED";
    if (!is_otel || !invocation.config.telemetry.enabled) continue;
    launch.variables.insert(variable);
    if (variable.first.ends_with("_HEADERS")) launch.holds_secret = true;
  }
}

// Many clients pass on only a few variables of their own choice.
void add_surroundings(Launch& launch, const Invocation& invocation) {
  // Without these, commands in this shell would use another journal and cache.
  std::vector<std::string_view> names = {"XDG_STATE_HOME", "XDG_CACHE_HOME"};
  if (tools::checks_certificate(invocation.config.bridge)) names.emplace_back("SSL_CERT_FILE");
  if (invocation.config.confirm_fallback == config::ConfirmFallback::dialog)
    names.insert(names.end(), {"DISPLAY", "WAYLAND_DISPLAY", "XAUTHORITY", "XDG_RUNTIME_DIR"});
  for (const std::string_view name : names) {
    const auto found = invocation.variables.find(name);
    if (found != invocation.variables.end()) launch.variables.insert(*found);
  }
}

}  // namespace

Result<Launch> launch_for(const Invocation& invocation) {
  if (invocation.config.transport == config::Transport::http) {
    return Error(Errc::invalid_arguments, "A server that a client starts itself cannot use HTTP.",
                 fmt::format("Leave out --http. Or start the server yourself, and give the client "
                             "the address that it logs, with port {}.",
                             invocation.config.http.port));
  }
  VC_TRY(const auto vaults, open_vaults(invocation.config));
  // A package that starts the program through another file names that here.
  const auto starter = invocation.variables.find("VAULTCARVER_COMMAND");
  Launch launch{
      .program = starter != invocation.variables.end() ? starter->second : platform::program_path(),
      .arguments = vault_arguments(*vaults)};
  add_settings(launch, invocation);
  add_surroundings(launch, invocation);
  return launch;
}

}  // namespace vc::cli
