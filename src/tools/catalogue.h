#pragma once

#include <optional>
#include <string>
#include <vector>

#include "src/config/config.h"
#include "src/tools/core/tool.h"

namespace vc::tools {

// Each is defined in the subfolder of its name.
std::vector<Tool> note_tools();
std::vector<Tool> search_tools();
std::vector<Tool> query_tools();
std::vector<Tool> structure_tools();
std::vector<Tool> drawing_tools();
std::vector<Tool> ui_tools();

Tool batch_tool();

// Whether `name` is the tool's, with or without `obsidian_`, or its group's.
bool is_named(const Tool& tool, std::string_view name);
Result<void> check_tool_name(const std::string& name, const std::vector<Tool>& tools);

// Every tool of the `obsidian` profile, whether the settings list it or not.
std::vector<Tool> obsidian_tools();
void add_group(std::vector<Tool>& all, std::string_view group, std::vector<Tool> tools);

// What keeps the tool from being listed, as a remedy; empty if it is listed.
std::optional<std::string> why_unlisted(const Tool& tool, const config::Config& config);

struct ToolListing {
  std::vector<Tool> listed;
  std::vector<Tool> unlisted;
};

// Fails if --tools names one that does not exist.
Result<ToolListing> list_tools(std::vector<Tool> catalogue, const config::Config& config);

}  // namespace vc::tools
