#include "src/cli/manual/help.h"

#include <fmt/core.h>

#include "base/text/strings.h"
#include "src/cli/settings/settings.h"

namespace vc::cli {
namespace {

constexpr std::string_view kIntroduction =
    R"(vaultcarver lets an AI agent work in an Obsidian vault, over MCP. Obsidian need not run.

Start here:
  vaultcarver config claude-desktop ~/Notes    what to paste into your client
  vaultcarver history ~/Notes                  what the agent has changed
  vaultcarver undo ID ~/Notes                  take one change back
  vaultcarver call get_note '{"target":"Home.md","format":"content"}' --vault ~/Notes
)";

constexpr std::string_view kSettingRules =
    "A flag wins over its variable, and the environment over `--env-file FILE`. A value that is "
    "empty or an unexpanded `${...}` counts as unset, and a bad one stops the program. A switch "
    "stands alone or takes `=true` or `=false` (also 1, yes, on, y, enabled and their opposites). "
    "Lists are comma-separated. Give a secret as a variable: other users can see flags.";

constexpr std::string_view kExitCodes =
    "The exit code is 0 on success, 1 for a refused call, and 2 for bad usage or set-up.";

std::string wrapped_text(std::string_view text, std::size_t indent) {
  constexpr std::size_t kColumns = 99;
  std::string lines;
  std::size_t column = indent;
  for (const std::string_view word : split_words(text)) {
    if (column > indent && column + 1 + word.size() > kColumns) {
      lines += "\n" + std::string(indent, ' ');
      column = indent;
    }
    if (column > indent) lines += ' ';
    lines += word;
    column += word.size() + 1;
  }
  return lines + "\n";
}

std::string help_row(std::string_view term, std::string_view text) {
  constexpr std::size_t kTermColumns = 32;
  return fmt::format("  {:<{}} {}", term, kTermColumns, wrapped_text(text, kTermColumns + 3));
}

std::string flag_usage(std::string_view name, std::string_view value_name) {
  return std::string(trim(fmt::format("--{} {}", name, value_name)));
}

std::string command_usage(const Command& command) {
  return join(split_words(fmt::format("{} {} [VAULT]", command.name, command.operands)), " ");
}

std::string variable_names(const Setting& setting) {
  std::string names = setting.variable.empty() ? "" : fmt::format("`{}`", setting.variable);
  for (const ProfileVariable& variable : setting.profile_variables) {
    names += fmt::format(", or `{}` in profile `{}`", variable.name,
                         variable.profile == config::Profile::notes ? "notes" : "secondbrain");
  }
  return names;
}

std::string roff_text(std::string_view text) {
  return "\\&" + replace_all(replace_all(replace_all(text, "\\", "\\e"), "-", "\\-"), "`", "");
}

std::string roff_entry(std::string_view term, std::string_view text) {
  return fmt::format(".TP\n\\fB{}\\fR\n{}\n", roff_text(term), roff_text(text));
}

std::string help_with_variable(const Setting& setting) {
  return setting.variable.empty() ? std::string(setting.help)
                                  : fmt::format("{} [{}]", setting.help, setting.variable);
}

}  // namespace

std::string manual_page() {
  std::string page = fmt::format(
      ".TH VAULTCARVER 1\n.SH NAME\nvaultcarver \\- MCP server for Obsidian vaults\n"
      ".SH SYNOPSIS\n\\fBvaultcarver\\fR [COMMAND] [VAULT] [FLAG...]\n.SH "
      "DESCRIPTION\n.nf\n{}.fi\n.SH COMMANDS\n",
      roff_text(kIntroduction));
  for (const Command& command : all_commands()) {
    page += roff_entry(command_usage(command), command.summary) + ".RS\n";
    for (const CommandOption& option : command.options)
      page += roff_entry(flag_usage(option.name, option.value_name), option.help);
    page += ".RE\n";
  }
  page += fmt::format(".SH SETTINGS\n{}\n", roff_text(kSettingRules));
  std::string_view section;
  for (const Setting& setting : all_settings()) {
    if (std::exchange(section, setting.section) != setting.section)
      page += fmt::format(".SS {}\n", section);
    page += roff_entry(flag_usage(setting.flag, setting.value_name), help_with_variable(setting));
  }
  return page + fmt::format(".SH EXIT STATUS\n{}\n", kExitCodes);
}

std::string help_text(const Command* command) {
  if (command != nullptr && command->name != "serve") {
    std::string text = fmt::format("Usage: vaultcarver {}\n\n{}\n", command_usage(*command),
                                   wrapped_text(command->summary, 0));
    for (const CommandOption& option : command->options) {
      text += help_row(flag_usage(option.name, option.value_name), option.help);
    }
    return text + "\nThe settings of `vaultcarver --help` apply too.\n";
  }
  std::string text = fmt::format("{}\nCommands (each has its own --help):\n", kIntroduction);
  for (const Command& known : all_commands()) text += help_row(command_usage(known), known.summary);
  std::string_view section;
  for (const Setting& setting : all_settings()) {
    if (std::exchange(section, setting.section) != setting.section)
      text += fmt::format("\n{}:\n", section);
    text += help_row(flag_usage(setting.flag, setting.value_name), help_with_variable(setting));
  }
  return text + "\n" + wrapped_text(kSettingRules, 0) + "\n" + wrapped_text(kExitCodes, 0);
}

std::string table_cell(std::string_view text) {
  return replace_all(replace_all(replace_all(text, "|", "\\|"), "\n", " "), "<", "&lt;");
}

std::string configuration_reference() {
  std::string page = fmt::format(
      "# Commands and settings\n\n<!-- Generated by scripts/generate-docs. -->\n\n## "
      "Commands\n\n{}\n"
      "| Command | Does | Its own flags |\n|---|---|---|\n",
      kExitCodes);
  for (const Command& command : all_commands()) {
    std::vector<std::string> options;
    options.reserve(command.options.size());
    for (const CommandOption& option : command.options) {
      options.push_back(table_cell(
          fmt::format("`{}`: {}", flag_usage(option.name, option.value_name), option.help)));
    }
    page += fmt::format("| `{}` | {} | {} |\n", table_cell(command_usage(command)), command.summary,
                        join(options, "<br>"));
  }
  page += fmt::format("\n## Settings\n\n{}", wrapped_text(kSettingRules, 0));
  std::string_view section;
  for (const Setting& setting : all_settings()) {
    if (std::exchange(section, setting.section) != setting.section) {
      page += fmt::format("\n### {}\n\n| Flag | Variable | Meaning |\n|---|---|---|\n", section);
    }
    page += fmt::format("| `{}` | {} | {} |\n", flag_usage(setting.flag, setting.value_name),
                        variable_names(setting), setting.help);
  }
  return page;
}

}  // namespace vc::cli
