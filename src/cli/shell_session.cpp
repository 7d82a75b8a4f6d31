#include "src/cli/shell_session.h"

#include "base/text/strings.h"
#include "src/cli/terminal.h"
#include "src/mcp/stop_signal.h"

namespace vc {

Result<std::unique_ptr<Toolbox>> open_toolbox(const Config& config) {
  if (!config.vault.root.empty()) return Toolbox::open(config);
  return Error(Errc::invalid_arguments, "No vault is named.",
               "Give its folder as an argument or with --vault, or set OBSIDIAN_VAULT_PATH. "
               "See `vaultcarver --help`.");
}

Result<Reply> call_from_shell(const Config& config, std::string_view tool_name,
                              const Json& arguments) {
  Config one_call = config;
  one_call.confirm_fallback = ConfirmFallback::none;  // a token would die with this process
  VC_TRY(const auto toolbox, open_toolbox(one_call));
  const Tool* tool = toolbox->find(tool_name);
  if (tool == nullptr) tool = toolbox->find("obsidian_" + std::string(tool_name));
  if (tool == nullptr) return toolbox->explain_unknown_tool(tool_name);

  Caller caller{.principal = "shell", .client = "command line", .can_ask = can_ask_person()};
  const auto attempt = [&] {
    ProgressBar bar;
    CallOutcome outcome;
    mcp::StopSignal().run_cancellable(
        [&] { outcome = toolbox->call(*tool, arguments, caller, bar.progress()); },
        [&] { bar.progress().cancel(); });
    return outcome;
  };
  CallOutcome outcome = attempt();
  if (outcome.question) {
    caller.answer = Answer{outcome.question->token, ask_person(outcome.question->message)};
    outcome = attempt();
  }
  if (outcome.failure) print_error(*outcome.failure);
  return std::move(outcome.reply);
}

Result<int> call_and_show(const Invocation& invocation, std::string_view tool_name,
                          const Json& arguments, void (*show)(const Json& fields)) {
  Config config = invocation.config;
  config.only_tools.clear();
  if (config.profile != Profile::all) config.profile = Profile::obsidian;
  VC_TRY(const Reply reply, call_from_shell(config, tool_name, arguments));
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

}  // namespace vc
