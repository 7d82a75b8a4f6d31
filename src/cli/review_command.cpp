#include "platform/dialog.h"
#include "src/cli/shell_session.h"
#include "src/cli/terminal.h"
#include "src/config/log.h"
#include "src/review/site.h"

namespace vc::cli {
namespace {

Result<int> run_review(const Invocation& invocation) {
  VC_CHECK(config::start_logging(invocation.config.log));
  VC_TRY(const auto vaults, open_vaults(with_own_tools(invocation.config)));
  // MCP_HTTP_PORT is the agent's server's, which may be running.
  const int port = invocation.flags.contains("port") ? invocation.config.http.port : 0;
  VC_CHECK(review::serve_page(*vaults, port, [&](const review::PageAddresses& addresses) {
    print_out(addresses.lasting + "\n");
    config::log_line(config::LogLevel::info,
                     "The review page is at that address. Ctrl-C stops it.");
    if (invocation.option("no-open") == "true" || platform::open_in_browser(addresses.for_browser))
      return;
    config::log_line(config::LogLevel::warning, "No browser was found. Open the address in one.");
  }));
  return kExitOk;
}

}  // namespace

Command review_command() {
  return {.name = "review",
          .summary = "Open a page that shows each change and can undo it. --port sets its port.",
          .options = {{"no-open", "", "Only print the page's address."}},
          .run = run_review};
}

}  // namespace vc::cli
