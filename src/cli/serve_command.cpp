#include <fmt/core.h>

#include "base/text/strings.h"
#include "base/text/unicode.h"
#include "src/cli/settings/load.h"
#include "src/cli/shell_session.h"
#include "src/config/log.h"
#include "src/mcp/http/http.h"
#include "src/mcp/server.h"
#include "src/mcp/stdio/stdio.h"
#include "src/profiles/profiles.h"
#include "src/review/documents.h"
#include "src/version.h"

namespace vc::cli {
namespace {

void log_vault_warnings(const tools::Toolbox& toolbox) {
  const std::string& label = toolbox.config().vault_label;
  const auto warn = [&](const std::string& text) {
    config::log_line(config::LogLevel::warning, label.empty() ? text : label + ": " + text);
  };
  const vault::VaultStatus status = toolbox.vault().status();
  for (const std::string& path : status.idle_deny_paths) {
    warn(fmt::format("The deny path {} matches nothing yet.", quote(path)));
  }
  for (const auto& problem : {status.journal_problem, status.unfinished_change}) {
    if (problem) warn(problem->message + " " + problem->hint);
  }
}

void log_start(const tools::VaultRouter& vaults, const NamedValues& variables) {
  std::vector<std::string> roots;
  for (const auto& toolbox : vaults.toolboxes()) roots.push_back(toolbox->vault().root());
  config::log_line(config::LogLevel::info,
                   fmt::format("vaultcarver {} serves {} with {}. {}", kVersion, join(roots, ", "),
                               counted(vaults.first().tools().size(), "tool"),
                               config::describe_policy(vaults.config())));
  // A setting of obsidian-mcp-server, which a person may have brought along.
  if (variables.contains("STORAGE_PROVIDER_TYPE")) {
    config::log_line(config::LogLevel::warning, "STORAGE_PROVIDER_TYPE has no effect here.");
  }
  for (const std::string& warning : vaults.config().telemetry.warnings) {
    config::log_line(config::LogLevel::warning, warning);
  }
  for (const auto& toolbox : vaults.toolboxes()) log_vault_warnings(*toolbox);
}

Result<int> run_serve(const Invocation& invocation) {
  VC_CHECK(check_listener(invocation.config));
  VC_CHECK(config::start_logging(invocation.config.log));
  VC_TRY(const auto vaults, open_vaults(invocation.config));
  log_start(*vaults, invocation.variables);
  mcp::Offer offer = profiles::offer_for(vaults->first());
  offer.viewer = review::viewer_for(vaults->first().tools());
  mcp::Server server(*vaults, std::move(offer));
  const auto start_index = [&] {
    for (const auto& toolbox : vaults->toolboxes()) profiles::start_reading(*toolbox);
  };
  if (invocation.config.transport == config::Transport::stdio) {
    mcp::serve_stdio(server, start_index);
  } else {
    VC_CHECK(mcp::serve_http(server, vaults->config(), start_index));
  }
  return kExitOk;
}

}  // namespace

Command serve_command() {
  return {.name = "serve",
          .summary = "Serve MCP on standard input and output, or with --http. The default command.",
          .run = run_serve};
}

}  // namespace vc::cli
