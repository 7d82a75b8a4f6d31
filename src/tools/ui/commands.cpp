#include "base/limits.h"
#include "base/regex.h"
#include "src/tools/bridge/bridge.h"
#include "src/tools/ui/ui_tools.h"

namespace vc::tools {
namespace {

struct ListCommandsArgs {
  std::string name_regex;
};

struct ExecuteCommandArgs {
  std::string command_id;
};

Result<Reply> list_commands(Call& call, const ListCommandsArgs& args) {
  VC_TRY(const Regex wanted, Regex::compile_guarded(args.name_regex, limits::kNameRegexCharacters));
  VC_TRY(const auto commands, call.bridge().commands(call.progress()));
  const RegexBudget budget;
  Json listed = Json::array();
  for (const auto& [id, name] : commands) {
    VC_TRY(const bool matches, wanted.test(name, budget));
    if (matches) listed.push_back({{"id", id}, {"name", name}});
  }
  Json fields{{"commands", std::move(listed)}};
  if (!args.name_regex.empty()) fields["appliedFilters"] = {{"nameRegex", args.name_regex}};
  return Reply(std::move(fields));
}

Result<Reply> execute_command(Call& call, const ExecuteCommandArgs& args) {
  VC_CHECK(call.bridge().execute(args.command_id, call.progress()));
  return Reply(Json{{"commandId", args.command_id}, {"executed", true}});
}

}  // namespace

Tool list_commands_tool() {
  return define_tool<ListCommandsArgs>({
      .name = "obsidian_list_commands",
      .title = "List commands",
      .summary = "List the running Obsidian's command palette.",
      .needs = Switch::commands,
      .params = {optional("nameRegex", &ListCommandsArgs::name_regex, "")},
      .outputs = {{"commands", JsonType::array, JsonType::object},
                  {"appliedFilters", JsonType::object}},
      .errors = {Errc::regex_invalid, Errc::regex_unsafe, Errc::obsidian_unreachable,
                 Errc::api_key_rejected, Errc::certificate_rejected},
      .read = list_commands,
  });
}

Tool execute_command_tool() {
  return define_tool<ExecuteCommandArgs>({
      .name = "obsidian_execute_command",
      .title = "Run a command",
      .summary = "Dispatch a command in the running Obsidian. It may do nothing in the current "
                 "view, or destroy data: path scopes and undo do not reach it.",
      .access = Access::write,
      .needs = Switch::commands,
      .open_world = true,
      .params = {required("commandId", &ExecuteCommandArgs::command_id, "").min_size(1)},
      .outputs = {{"commandId", JsonType::string}, {"executed", JsonType::boolean}},
      .errors = {Errc::command_unknown, Errc::obsidian_unreachable, Errc::api_key_rejected,
                 Errc::certificate_rejected},
      .read = execute_command,  // it stages nothing: whatever changes, Obsidian changes
  });
}

}  // namespace vc::tools
