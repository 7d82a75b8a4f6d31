#include "src/cli/shell_session.h"

#include "base/text/strings.h"
#include "src/cli/terminal.h"
#include "src/net/stop_signal.h"

namespace vc::cli {

Result<std::unique_ptr<tools::Toolbox>> open_toolbox(const config::Config& config) {
  if (!config.vault.root.empty()) return tools::Toolbox::open(config);
  return Error(Errc::invalid_arguments, "No vault is named.",
               "Give its folder as an argument or with --vault, or set OBSIDIAN_VAULT_PATH. "
               "See `vaultcarver --help`.");
}

Result<tools::Reply> call_from_shell(const config::Config& config, std::string_view tool_name,
                                     const Json& arguments) {
  config::Config one_call = config;
  one_call.confirm_fallback = config::ConfirmFallback::none;  // a token would die with this process
  VC_TRY(const auto toolbox, open_toolbox(one_call));
  const tools::Tool* tool = toolbox->find(tool_name);
  if (tool == nullptr) tool = toolbox->find("obsidian_" + std::string(tool_name));
  if (tool == nullptr) return toolbox->explain_unknown_tool(tool_name);

  tools::Caller caller{.principal = "shell", .client = "command line", .can_ask = can_ask_person()};
  const auto attempt = [&] {
    ProgressBar bar;
    tools::CallOutcome outcome;
    net::StopSignal().run_cancellable(
        [&] { outcome = toolbox->call(*tool, arguments, caller, bar.progress()); },
        [&] { bar.progress().cancel(); });
    return outcome;
  };
  tools::CallOutcome outcome = attempt();
  if (outcome.question) {
    caller.answer = tools::Answer{outcome.question->token, ask_person(outcome.question->message)};
    outcome = attempt();
  }
  if (outcome.failure) print_error(*outcome.failure);
  return std::move(outcome.reply);
}

Result<int> call_and_show(const Invocation& invocation, std::string_view tool_name,
                          const Json& arguments, void (*show)(const Json& fields)) {
  config::Config config = invocation.config;
  config.only_tools.clear();
  if (config.profile != config::Profile::all) config.profile = config::Profile::obsidian;
  VC_TRY(const tools::Reply reply, call_from_shell(config, tool_name, arguments));
  if (invocation.options.contains("json")) {
    print_json(reply.fields);
  } else if (!reply.is_error) {
    show(reply.fields);
    const std::string_view notice = string_member(reply.fields, "notice");
    if (!notice.empty()) print_out(printable(notice) + "\n");
  }
  return reply.is_error ? kExitRefused : kExitOk;
}

void print_json(const Json& value) {
  print_out(dump_json(value, 2) + "\n");
}

}  // namespace vc::cli
