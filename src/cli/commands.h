#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "src/cli/settings/environment.h"
#include "src/config/config.h"

namespace vc::cli {

inline constexpr int kExitOk = 0;
inline constexpr int kExitRefused = 1;
inline constexpr int kExitBadUsage = 2;

// One run of the program, as its command sees it.
struct Invocation {
  std::vector<std::string> operands;  // without the command and the vault
  NamedValues options;                // the command's own, without dashes
  NamedValues flags;                  // the settings that were given as flags
  NamedValues variables;
  config::Config config;

  std::string_view option(std::string_view name) const;
};

struct CommandOption {
  std::string_view name;
  std::string_view value_name;  // empty for a switch
  std::string_view help;
};

struct Command {
  std::string_view name;
  std::string_view operands;  // as shown in the help, without the vault
  std::size_t least_operands = 0;
  std::size_t most_operands = 0;  // one more is the vault
  std::string_view summary;
  std::vector<CommandOption> options;
  // Gives the exit code. An error is one of usage or set-up.
  Result<int> (*run)(const Invocation&) = nullptr;
};

// Each is defined beside its work.
Command serve_command();
Command call_command();
Command tools_command();
Command history_command();
Command undo_command();
Command review_command();
Command render_command();
Command check_command();
Command setup_command();
Command config_command();
Command doctor_command();
Command model_command();
Command manual_command();

std::span<const Command> all_commands();

// The clients that `config` knows.
std::vector<std::string_view> client_names();

int run_program(const std::vector<std::string>& arguments);

}  // namespace vc::cli
