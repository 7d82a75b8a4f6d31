#include "src/cli/commands.h"

#include <fmt/core.h>

#include <cstdlib>

#include "platform/process.h"
#include "src/cli/command_line.h"
#include "src/cli/manual/help.h"
#include "src/cli/settings/load.h"
#include "src/cli/terminal.h"
#include "src/version.h"

namespace vc::cli {
namespace {

Result<NamedValues> variables_for(const CommandLine& line) {
  NamedValues variables = process_environment();
  if (!line.env_file) return variables;
  std::string path = *line.env_file;
  expand_home(path, variables);
  VC_TRY(const std::string text, read_named_file(path));
  VC_TRY(const NamedValues from_file, parse_env_file(text));
  // The real environment wins. The rest join it, for what reads it directly, such as libcurl.
  for (const auto& [name, value] : from_file) {
    if (!is_unset(variables[name])) continue;
    variables[name] = value;
    platform::set_variable(name, value);
  }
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
  VC_TRY(config::Config config, load_config(line.flags, variables));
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
      serve_command(),  call_command(),   tools_command(), history_command(), undo_command(),
      review_command(), render_command(), check_command(), doctor_command(),  model_command(),
      setup_command(),  config_command(), manual_command()};
  return kCommands;
}

int run_program(const std::vector<std::string>& arguments) {
  const Result<int> exit_code = run_command_line(arguments);
  if (exit_code && !output_failed()) return *exit_code;
  print_error(exit_code ? Error(Errc::io_error, "The output could not be written.",
                                "Check where it is sent.")
                        : exit_code.error());
  return kExitBadUsage;
}

}  // namespace vc::cli
