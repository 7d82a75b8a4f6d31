#include "src/cli/command_line.h"

#include <fmt/core.h>

#include <algorithm>
#include <filesystem>
#include <span>

#include "base/text/nearest.h"
#include "base/text/unicode.h"
#include "src/cli/settings/settings.h"
#include "src/cli/settings/vaults.h"

namespace vc::cli {
namespace {

Error usage_error(std::string cause) {
  return {Errc::invalid_arguments, std::move(cause), "See `vaultcarver --help`."};
}

const CommandOption* find_option(const Command& command, std::string_view name) {
  const auto found = std::ranges::find(command.options, name, &CommandOption::name);
  return found == command.options.end() ? nullptr : &*found;
}

// Whether a flag takes a value; empty if no command has such a flag.
std::optional<bool> takes_value(std::string_view name) {
  if (name == "env-file") return true;
  if (const Setting* setting = find_setting(name)) return !setting->value_name.empty();
  for (const Command& command : all_commands()) {
    if (const CommandOption* option = find_option(command, name))
      return !option->value_name.empty();
  }
  return std::nullopt;
}

Error unknown_flag(std::string_view given) {
  std::vector<std::string> known = {"--env-file", "--help", "--version"};
  for (const Setting& setting : all_settings()) known.push_back(fmt::format("--{}", setting.flag));
  for (const Command& command : all_commands()) {
    for (const CommandOption& option : command.options)
      known.push_back(fmt::format("--{}", option.name));
  }
  return usage_error(fmt::format("There is no flag {}.{}", quote(given),
                                 did_you_mean(nearest_names(given, known, 1))));
}

// Takes the flag at the front of `rest`, and its value.
Result<void> take_flag(std::span<const std::string>& rest, CommandLine& line) {
  const std::string_view word = rest.front() == "-o" ? "--output" : std::string_view(rest.front());
  rest = rest.subspan(1);
  const std::string_view dashed = word.substr(0, word.find('='));
  const std::string name(dashed.substr(dashed.starts_with("--") ? 2 : 0));
  const std::optional<bool> needs_value = takes_value(name);
  if (!needs_value) return unknown_flag(dashed);

  std::string value = "true";
  if (dashed.size() < word.size()) {
    value = word.substr(dashed.size() + 1);
  } else if (*needs_value) {
    if (rest.empty() || rest.front().starts_with("--"))
      return usage_error(fmt::format("{} needs a value.", dashed));
    value = rest.front();
    rest = rest.subspan(1);
  }

  if (name == "env-file") {
    line.env_file = std::move(value);
  } else if (const Setting* setting = find_setting(name)) {
    std::string& stored = line.flags[std::string(setting->flag)];
    // A second --deny-paths must not lift the first.
    if (setting->value_name == "LIST" && !stored.empty()) value = stored + "," + value;
    if (setting->flag == "vault" && !stored.empty()) value.insert(0, stored += kVaultSeparator);
    stored = std::move(value);
  } else {
    line.options[name] = std::move(value);
  }
  return {};
}

void choose_command(CommandLine& line) {
  line.command = &all_commands().front();
  if (!line.operands.empty() && line.operands.front() == "help") {
    line.wants_help = true;
    line.operands.erase(line.operands.begin());
  }
  if (line.operands.empty()) return;
  if (line.operands.front() == "version") line.wants_version = true;
  const auto named = std::ranges::find(all_commands(), line.operands.front(), &Command::name);
  if (named == all_commands().end()) return;
  line.command = &*named;
  line.named_command = true;
  line.operands.erase(line.operands.begin());
}

// A bare word could as well be a tool's name or a drawing's.
bool is_plainly_a_folder(const std::string& operand) {
  std::error_code ignored;
  return (std::filesystem::path(operand).has_root_directory() || operand.starts_with('.')) &&
         std::filesystem::is_directory(operand, ignored);
}

Result<void> fit_to_command(CommandLine& line) {
  const Command& command = *line.command;
  for (const auto& [name, value] : line.options) {
    if (find_option(command, name) == nullptr) {
      return usage_error(fmt::format("`{}` has no flag --{}.", command.name, name));
    }
  }
  const bool ends_with_vault =
      line.operands.size() == command.most_operands + 1 ||
      (line.named_command && !line.operands.empty() && is_plainly_a_folder(line.operands.back()));
  if (ends_with_vault && !line.flags.contains("vault")) {
    line.flags["vault"] = std::move(line.operands.back());
    line.operands.pop_back();
  }
  if (line.operands.size() >= command.least_operands &&
      line.operands.size() <= command.most_operands)
    return {};
  if (line.named_command) {
    return usage_error(fmt::format("Usage: vaultcarver {} {}{}[VAULT]", command.name,
                                   command.operands, command.operands.empty() ? "" : " "));
  }
  std::vector<std::string> names;
  for (const Command& known : all_commands()) names.emplace_back(known.name);
  return usage_error(fmt::format(
      "There is no command {}.{} A vault's path with spaces needs quotes.",
      quote(line.operands.front()), did_you_mean(nearest_names(line.operands.front(), names, 1))));
}

}  // namespace

Result<CommandLine> parse_command_line(const std::vector<std::string>& arguments) {
  CommandLine line;
  bool flags_ended = false;
  for (std::span<const std::string> rest = arguments; !rest.empty();) {
    const std::string& word = rest.front();
    if (flags_ended || !word.starts_with('-') || word == "-") {
      line.operands.push_back(word);
    } else if (word == "--") {
      flags_ended = true;
    } else if (word == "--help" || word == "-h") {
      line.wants_help = true;
    } else if (word == "--version") {
      line.wants_version = true;
    } else {
      VC_CHECK(take_flag(rest, line));
      continue;
    }
    rest = rest.subspan(1);
  }
  choose_command(line);
  if (!line.wants_help && !line.wants_version) VC_CHECK(fit_to_command(line));
  return line;
}

}  // namespace vc::cli
