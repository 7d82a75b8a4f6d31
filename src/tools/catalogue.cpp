#include "src/tools/catalogue.h"

#include <fmt/core.h>

#include <algorithm>

#include "base/text/nearest.h"
#include "base/text/unicode.h"

namespace vc::tools {

void add_group(std::vector<Tool>& all, std::string_view group, std::vector<Tool> tools) {
  for (Tool& tool : tools) {
    tool.group = group;
    all.push_back(std::move(tool));
  }
}

bool is_named(const Tool& tool, std::string_view name) {
  return name == tool.name || name == tool.group || "obsidian_" + std::string(name) == tool.name;
}

Result<void> check_tool_name(const std::string& name, const std::vector<Tool>& tools) {
  std::vector<std::string> known;
  for (const Tool& tool : tools) {
    if (is_named(tool, name)) return {};
    known.insert(known.end(), {tool.name, tool.group});
  }
  return Error(Errc::invalid_arguments,
               fmt::format("This profile has no tool or group {}.{}", quote(name),
                           did_you_mean(nearest_names(name, known, 1))),
               "`vaultcarver tools` lists them.");
}

std::vector<Tool> obsidian_tools() {
  std::vector<Tool> all;
  add_group(all, "notes", note_tools());
  add_group(all, "notes", search_tools());
  add_group(all, "notes", query_tools());
  add_group(all, "structure", structure_tools());
  add_group(all, "structure", {batch_tool()});
  add_group(all, "drawing", drawing_tools());
  add_group(all, "ui", ui_tools());
  return all;
}

std::optional<std::string> why_unlisted(const Tool& tool, const config::Config& config) {
  if (config.vault.scopes.read_only &&
      (tool.access == Access::write || tool.needs == Switch::commands)) {
    return "It needs OBSIDIAN_READ_ONLY (--read-only) to be off.";
  }
  if (tool.needs == Switch::deletes && !config.enable_delete) {
    return "It needs OBSIDIAN_ENABLE_DELETE=true (--enable-delete).";
  }
  if (tool.needs == Switch::commands && !config.enable_commands) {
    return "It needs OBSIDIAN_ENABLE_COMMANDS=true (--enable-commands).";
  }
  const auto names_it = [&](const std::string& name) { return is_named(tool, name); };
  if (!config.only_tools.empty() && std::ranges::none_of(config.only_tools, names_it)) {
    return "It needs to be named in --tools.";
  }
  return std::nullopt;
}

Result<ToolListing> list_tools(std::vector<Tool> catalogue, const config::Config& config) {
  for (const std::string& name : config.only_tools) VC_CHECK(check_tool_name(name, catalogue));
  ToolListing tools;
  for (Tool& tool : catalogue) {
    (why_unlisted(tool, config) ? tools.unlisted : tools.listed).push_back(std::move(tool));
  }
  if (config.enable_delete && config.confirm_fallback == config::ConfirmFallback::trash) {
    for (Tool& tool : tools.listed) {
      if (tool.needs != Switch::deletes && !tool.runs_others) continue;
      tool.input.members.push_back(
          {.name = "confirmToken",
           .type = JsonType::string,
           .description = "From confirmation_required, once the person has agreed."});
    }
  }
  return tools;
}

}  // namespace vc::tools
