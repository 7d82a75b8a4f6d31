#include "src/cli/commands.h"

#include <fmt/core.h>

#include "src/cli/command_line.h"
#include "src/cli/manual/help.h"
#include "src/cli/terminal.h"
#include "src/config/load.h"
#include "src/version.h"

namespace vc {
namespace {

Result<NamedValues> variables_for(const CommandLine& line) {
  NamedValues variables = process_environment();
  if (!line.env_file) return variables;
  VC_TRY(const std::string text, read_named_file(*line.env_file));
  VC_TRY(NamedValues from_file, parse_env_file(text));
  std::erase_if(variables, [](const auto& variable) { return variable.second.empty(); });
  variables.merge(from_file);  // the real environment wins
  return variables;
}

Result<int> run_command_line(const std::vector<std::string>& arguments) {
  VC_TRY(CommandLine line, parse_command_line(arguments));
  if (line.wants_help || line.wants_version) {
    print_out(line.wants_help ? help_text(line.named_command ? line.command : nullptr)
                              : fmt::format("vaultcarver {}\n", kVersion));
    return kExitOk;
  }
  VC_TRY(NamedValues variables, variables_for(line));
  VC_TRY(Config config, load_config(line.flags, variables));
  return line.command->run({std::move(line.operands), std::move(line.options),
                            std::move(line.flags), std::move(variables), std::move(config)});
}

}  // namespace

std::string_view Invocation::option(std::string_view name) const {
  const auto found = options.find(name);
  return found == options.end() ? std::string_view() : found->second;
}

std::span<const Command> all_commands() {
  static const std::vector<Command> kCommands = {
      serve_command(),  call_command(),  tools_command(),  history_command(), undo_command(),
      render_command(), check_command(), doctor_command(), config_command(),  manual_command()};
  return kCommands;
}

int run_program(const std::vector<std::string>& arguments) {
  const Result<int> exit_code = run_command_line(arguments);
  if (exit_code) return *exit_code;
  print_error(exit_code.error());
  return kExitBadUsage;
}

}  // namespace vc
