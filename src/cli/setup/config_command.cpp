// What to paste into each MCP client.

#include <fmt/core.h>

#include <algorithm>
#include <cstdio>

#include "base/text/strings.h"
#include "src/cli/setup/clients.h"
#include "src/cli/terminal.h"

namespace vc::cli {
namespace {

std::string shell_word(std::string_view word) {
  const auto is_plain = [](char c) { return is_ascii_alnum(c) || contains("-_./=,:", {&c, 1}); };
  if (std::ranges::all_of(word, is_plain)) return std::string(word);
  // Windows' shells read this form too.
  if (word.find_first_of("\"$`\\!") == std::string_view::npos) return fmt::format("\"{}\"", word);
  return "'" + replace_all(word, "'", "'\\''") + "'";
}

std::string claude_code_command(const Launch& launch) {
  std::string line = "claude mcp add --scope user vaultcarver";
  for (const auto& [name, value] : launch.variables)
    line += " --env " + shell_word(name + "=" + value);
  line += " -- " + shell_word(launch.program);
  for (const std::string& argument : launch.arguments) line += " " + shell_word(argument);
  return line + "\n";
}

Result<int> run_config(const Invocation& invocation) {
  VC_TRY(const KnownClient* client, find_client(invocation.operands[0]));
  VC_TRY(const Launch launch, launch_for(invocation));
  VC_TRY(const auto file, client->with_server("", kUsualServerName, launch));
  fmt::print(stderr, "{}\n", client->where);
  print_out(client->name == "claude-code" ? claude_code_command(launch) : file.text);
  return kExitOk;
}

}  // namespace

Command config_command() {
  return {.name = "config",
          .operands = "CLIENT",
          .least_operands = 1,
          .most_operands = 1,
          .summary =
              "Print the set-up for claude-desktop, claude-code, cursor, vscode or codex, with the "
              "settings given.",
          .run = run_config};
}

}  // namespace vc::cli
