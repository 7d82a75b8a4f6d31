#include "src/cli/shell_session.h"

#include "base/text/strings.h"
#include "platform/stop_signal.h"
#include "src/cli/terminal.h"
#include "src/profiles/profiles.h"

namespace vc::cli {

Result<std::unique_ptr<tools::Toolbox>> open_toolbox(const config::Config& config) {
  if (!config.vault.root.empty()) {
    return tools::Toolbox::open(config, profiles::tools_of(config.profile));
  }
  return Error(Errc::invalid_arguments, "No vault is named.",
               "Give its folder as an argument or with --vault, or set OBSIDIAN_VAULT_PATH. "
               "See `vaultcarver --help`.");
}

Result<std::unique_ptr<tools::VaultRouter>> open_vaults(const config::Config& config) {
  std::vector<std::unique_ptr<tools::Toolbox>> toolboxes;
  for (const config::Config& of_vault : config::config_of_each_vault(config)) {
    auto opened = open_toolbox(of_vault);
    if (!opened) {
      Error error = std::move(opened).error();
      if (!of_vault.vault_label.empty()) error.message.insert(0, of_vault.vault_label + ": ");
      return error;
    }
    toolboxes.push_back(*std::move(opened));
  }
  return std::make_unique<tools::VaultRouter>(std::move(toolboxes));
}

config::Config with_own_tools(config::Config config) {
  config.only_tools.clear();
  if (config.profile != config::Profile::all) config.profile = config::Profile::obsidian;
  return config;
}

Result<tools::Reply> call_from_shell(const config::Config& config, std::string_view tool_name,
                                     const Json& arguments) {
  config::Config one_call = config;
  one_call.confirm_fallback = config::ConfirmFallback::none;  // a token would die with this process
  VC_TRY(const auto toolbox, open_vaults(one_call));
  std::string name = "obsidian_" + std::string(tool_name);
  if (toolbox->look_up(tool_name) || !toolbox->look_up(name)) name = tool_name;
  VC_CHECK(toolbox->look_up(name));

  mcp::Caller caller{.principal = "shell", .client = "command line", .can_ask = can_ask_person()};
  const auto attempt = [&] {
    ProgressBar bar;
    mcp::CallOutcome outcome;
    platform::StopSignal().run_cancellable(
        [&] { outcome = toolbox->call(name, arguments, caller, bar.progress()); },
        [&] { bar.progress().cancel(); });
    return outcome;
  };
  mcp::CallOutcome outcome = attempt();
  if (outcome.question) {
    caller.answer = mcp::Answer{outcome.question->token, ask_person(outcome.question->message)};
    outcome = attempt();
  }
  if (outcome.failure) print_error(*outcome.failure);
  return std::move(outcome.reply);
}

Result<int> call_and_show(const Invocation& invocation, std::string_view tool_name,
                          const Json& arguments, void (*show)(const Json& fields)) {
  VC_TRY(const tools::Reply reply,
         call_from_shell(with_own_tools(invocation.config), tool_name, arguments));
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
