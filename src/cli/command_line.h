#pragma once

#include <optional>
#include <string>
#include <vector>

#include "src/cli/commands.h"

namespace vc::cli {

struct CommandLine {
  const Command* command = nullptr;  // `serve` unless another is named
  bool named_command = false;
  std::vector<std::string> operands;
  NamedValues options;
  NamedValues flags;  // a vault given as an operand is among them
  std::optional<std::string> env_file;
  bool wants_help = false;
  bool wants_version = false;
};

// Flags go anywhere, as `--name value` or `--name=value`; after `--` all is an operand.
Result<CommandLine> parse_command_line(const std::vector<std::string>& arguments);

}  // namespace vc::cli
