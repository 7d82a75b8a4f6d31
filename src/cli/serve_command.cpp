#include <fmt/core.h>

#include "base/text/strings.h"
#include "notes/index/index.h"
#include "src/cli/shell_session.h"
#include "src/config/load.h"
#include "src/log.h"
#include "src/mcp/http/http.h"
#include "src/mcp/server.h"
#include "src/mcp/stdio/stdio.h"
#include "src/offers/offers.h"
#include "src/version.h"

namespace vc {
namespace {

void log_start(const Toolbox& toolbox, const NamedValues& variables) {
  log_line(LogLevel::info,
           fmt::format("vaultcarver {} serves {} with {}. {}", kVersion, toolbox.vault().root(),
                       counted(toolbox.tools().size(), "tool"), describe_policy(toolbox.config())));
  if (const auto ignored = ignored_variables(variables); !ignored.empty()) {
    log_line(LogLevel::warning, "These variables have no effect here: " + join(ignored, ", "));
  }
  const VaultStatus status = toolbox.vault().status();
  for (const auto& problem : {status.journal_problem, status.unfinished_change}) {
    if (problem) log_line(LogLevel::warning, problem->message + " " + problem->hint);
  }
}

Result<int> run_serve(const Invocation& invocation) {
  VC_CHECK(check_listener(invocation.config));
  VC_CHECK(start_logging(invocation.config.log));
  VC_TRY(const auto toolbox, open_toolbox(invocation.config));
  log_start(*toolbox, invocation.variables);
  mcp::Server server(*toolbox, offer_for(invocation.config.profile));
  const auto start_index = [&] { toolbox->index().start(); };
  if (invocation.config.transport == Transport::stdio) {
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

}  // namespace vc
