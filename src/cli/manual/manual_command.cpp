// The manual page and the shells' completions, made from the commands and settings.

#include <fmt/core.h>

#include "src/cli/manual/help.h"
#include "src/cli/settings/settings.h"
#include "src/cli/settings/values.h"
#include "src/cli/terminal.h"
#include "src/profiles/profiles.h"
#include "src/tools/catalogue.h"

namespace vc::cli {
namespace {

// The words that may follow the program's name, a dash, and `call` or `tools`.
struct CompletionWords {
  std::string commands;
  std::string flags = "--help --version --env-file";
  std::string tools;
};

CompletionWords completion_words() {
  CompletionWords words;
  for (const Setting& setting : all_settings()) words.flags += fmt::format(" --{}", setting.flag);
  for (const Command& command : all_commands()) {
    words.commands += fmt::format("{} ", command.name);
    for (const CommandOption& option : command.options)
      words.flags += fmt::format(" --{}", option.name);
  }
  for (const tools::Tool& tool : profiles::tools_of(config::Profile::all))
    words.tools += tool.name + " ";
  return words;
}

std::string completion_script(std::string_view pattern) {
  const CompletionWords words = completion_words();
  std::string script = replace_all(pattern, "@COMMANDS@", trim(words.commands));
  script = replace_all(script, "@FLAGS@", words.flags);
  script = replace_all(script, "@TOOLS@", trim(words.tools));
  return replace_all(script, "@CLIENTS@", join(client_names(), " "));
}

std::string bash_completion() {
  return completion_script(R"sh(_vaultcarver() {
  local words=
  case $COMP_CWORD:$3:$2 in
    *:*:-*) words="@FLAGS@" ;;
    1:*) words="@COMMANDS@" ;;
    2:call:* | 2:tools:*) words="@TOOLS@" ;;
    2:config:*) words="@CLIENTS@" ;;
  esac
  mapfile -t COMPREPLY < <(compgen -W "$words" -- "$2")
}
complete -o default -F _vaultcarver vaultcarver
)sh");
}

std::string zsh_completion() {
  return completion_script(R"sh(#compdef vaultcarver
case $CURRENT:$words[2]:$PREFIX in
  *:*:-*) compadd -- @FLAGS@ ;;
  2:*) compadd @COMMANDS@ || _files ;;
  3:call:* | 3:tools:*) compadd @TOOLS@ ;;
  3:config:*) compadd @CLIENTS@ ;;
  *) _files ;;
esac
)sh");
}

std::string fish_completion() {
  return completion_script(R"sh(complete -c vaultcarver -n __fish_use_subcommand -a '@COMMANDS@'
complete -c vaultcarver -n '__fish_seen_subcommand_from call tools' -a '@TOOLS@'
complete -c vaultcarver -n '__fish_seen_subcommand_from config' -a '@CLIENTS@'
for flag in @FLAGS@
    complete -c vaultcarver -l (string sub -s 3 -- $flag)
end
)sh");
}

Result<int> run_manual(const Invocation& invocation) {
  std::string (*make)() = nullptr;
  VC_CHECK(read_choice(invocation.operands[0], make,
                       {{"man", manual_page},
                        {"markdown", configuration_reference},
                        {"bash", bash_completion},
                        {"zsh", zsh_completion},
                        {"fish", fish_completion}}));
  print_out(make());
  return kExitOk;
}

}  // namespace

Command manual_command() {
  return {.name = "manual",
          .operands = "FORMAT",
          .least_operands = 1,
          .most_operands = 1,
          .summary = "Print this manual as man or markdown, or completions for bash, zsh or fish.",
          .run = run_manual};
}

}  // namespace vc::cli
