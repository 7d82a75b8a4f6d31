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
#include "src/version.h"

namespace vc::cli {
namespace {

void log_start(const tools::Toolbox& toolbox, const NamedValues& variables) {
  config::log_line(config::LogLevel::info,
                   fmt::format("vaultcarver {} serves {} with {}. {}", kVersion,
                               toolbox.vault().root(), counted(toolbox.tools().size(), "tool"),
                               config::describe_policy(toolbox.config())));
  if (const auto ignored = ignored_variables(variables); !ignored.empty()) {
    config::log_line(config::LogLevel::warning,
                     "These variables have no effect here: " + join(ignored, ", "));
  }
  const vault::VaultStatus status = toolbox.vault().status();
  for (const std::string& path : status.idle_deny_paths) {
    config::log_line(config::LogLevel::warning,
                     fmt::format("The deny path {} matches nothing yet.", quote(path)));
  }
  for (const auto& problem : {status.journal_problem, status.unfinished_change}) {
    if (problem)
      config::log_line(config::LogLevel::warning, problem->message + " " + problem->hint);
  }
}

Result<int> run_serve(const Invocation& invocation) {
  VC_CHECK(check_listener(invocation.config));
  VC_CHECK(config::start_logging(invocation.config.log));
  VC_TRY(const auto toolbox, open_toolbox(invocation.config));
  log_start(*toolbox, invocation.variables);
  mcp::Server server(*toolbox, profiles::offer_for(*toolbox));
  const auto start_index = [&] { toolbox->start_reading(); };
  if (invocation.config.transport == config::Transport::stdio) {
    mcp::serve_stdio(server, start_index);
  } else {
    VC_CHECK(mcp::serve_http(server, toolbox->config(), start_index));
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
