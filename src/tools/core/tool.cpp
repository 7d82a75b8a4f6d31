#include "src/tools/core/tool.h"

#include <fmt/core.h>

#include <algorithm>

#include "src/tools/core/note_names.h"

namespace vc::tools {
namespace {

void add_outputs(Tool& tool, std::initializer_list<OutputField> fields) {
  for (const OutputField& field : fields) {
    if (std::ranges::find(tool.outputs, field.name, &OutputField::name) == tool.outputs.end()) {
      tool.outputs.push_back(field);
    }
  }
}

// Requires no field, so that it also admits the failure envelope.
Json output_schema(const Tool& tool) {
  Json properties = Json::object();
  for (const OutputField& field : tool.outputs) {
    if (field.name == "diff" && tool.write) continue;  // only a dry run has one
    Json& property = properties[field.name] = {{"type", type_name(field.type)}};
    if (field.items != JsonType::any) property["items"] = {{"type", type_name(field.items)}};
  }
  return {{"type", "object"}, {"properties", std::move(properties)}};
}

}  // namespace

Tool with_shared_fields(Tool tool) {
  if (!tool.conventions.shared_write_fields) return tool;
  accept_note_names(tool);
  if (!tool.write) return tool;
  tool.has_view = true;
  tool.input.members.push_back({.name = "dryRun",
                                .type = JsonType::boolean,
                                .description = "Only show the diff.",
                                .default_value = false});
  if (tool.one_file) {
    tool.input.members.push_back({.name = "expectedHash",
                                  .type = JsonType::string,
                                  .description = "Fail unless the file has this hash."});
    const bool nests_its_result = tool.outputs.size() == 1 && tool.outputs[0].name == "result";
    if (!nests_its_result) {
      add_outputs(tool, {{"previousSizeInBytes", JsonType::integer},
                         {"currentSizeInBytes", JsonType::integer}});
    }
    add_outputs(tool, {{"hash", JsonType::string}});
  }
  add_outputs(tool, {{"changeId", JsonType::string}, {"diff", JsonType::string}});
  return tool;
}

Json describe_tool(const Tool& tool) {
  Json input = to_json_schema(tool.input);
  if (!input.contains("properties")) input["properties"] = Json::object();
  input["additionalProperties"] = false;
  // The list is in every conversation, and the instructions explain these two once for all tools.
  for (const char* shared : {"dryRun", "expectedHash"}) {
    if (input["properties"].contains(shared)) input["properties"][shared].erase("description");
  }

  Json entry{{"name", tool.name},
             {"title", tool.title},
             {"description", tool.summary},
             {"inputSchema", std::move(input)}};
  if (!tool.outputs.empty()) entry["outputSchema"] = output_schema(tool);
  entry["annotations"] = {
      {"readOnlyHint", tool.access == Access::read},
      {"destructiveHint", tool.access == Access::write || tool.access == Access::read_or_write},
      {"idempotentHint", tool.idempotent},
      {"openWorldHint", tool.open_world}};
  return entry;
}

std::string required_scope(const Tool& tool) {
  const bool reads = tool.access == Access::read;
  return fmt::format("tool:{}:{}", tool.name,
                     reads                            ? "read"
                     : tool.needs == Switch::commands ? "admin"
                                                      : "write");
}

}  // namespace vc::tools
