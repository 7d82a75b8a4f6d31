#include "src/tools/vault_router.h"

#include <fmt/core.h>

#include <algorithm>

#include "base/text/strings.h"
#include "base/text/unicode.h"
#include "src/tools/core/write_pipeline.h"

namespace vc::tools {

std::vector<std::string> VaultRouter::names() const {
  std::vector<std::string> all(toolboxes_.size());
  std::ranges::transform(config().vaults, all.begin(), &config::NamedVault::name);
  return all;
}

Json VaultRouter::describe_tools() const {
  Json entries = first().describe_tools();
  if (toolboxes_.size() == 1) return entries;
  // The instructions explain it once for all tools.
  const Json choice = {{"type", "string"}, {"enum", names()}, {"default", names().front()}};
  for (Json& entry : entries) entry["inputSchema"]["properties"]["vault"] = choice;
  return entries;
}

Result<const Toolbox*> VaultRouter::take_choice(Json& arguments, const Toolbox& otherwise) const {
  if (!arguments.is_object()) return &otherwise;
  const Json choice = member(arguments, "vault");
  arguments.erase("vault");
  if (choice.is_null()) return &otherwise;
  // Some clients send the name "2024" as a number.
  const std::string name = choice.is_string() ? choice.get<std::string>() : dump_json(choice);
  for (const auto& toolbox : toolboxes_) {
    if (fold_case(toolbox->config().vault_label) == fold_case(trim(name))) return toolbox.get();
  }
  return Error(Errc::invalid_arguments, fmt::format("There is no vault {}.", quote(name)),
               fmt::format("Pass as `vault` one of: {}.", join(names(), ", ")));
}

Result<const Toolbox*> VaultRouter::route(const Tool& tool, Json& arguments) const {
  VC_TRY(const Toolbox* chosen, take_choice(arguments, first()));
  if (!tool.runs_others || !member(arguments, "operations").is_array()) return chosen;
  for (Json& step : arguments["operations"]) {
    if (!member(step, "arguments").is_object()) continue;
    VC_TRY(const Toolbox* of_step, take_choice(step["arguments"], *chosen));
    if (of_step == chosen) continue;
    return Error(
        Errc::invalid_arguments,
        fmt::format("This batch is for the vault {}, but a step names {}.",
                    quote(chosen->config().vault_label), quote(of_step->config().vault_label)),
        "Make one batch for each vault, with `vault` beside `operations`.");
  }
  return chosen;
}

mcp::CallOutcome VaultRouter::call(std::string_view name, Json arguments, const mcp::Caller& caller,
                                   Progress& progress) const {
  if (toolboxes_.size() == 1) return first().call(name, std::move(arguments), caller, progress);
  const Tool& tool = *std::ranges::find(first().tools(), name, &Tool::name);
  const Result<const Toolbox*> chosen = route(tool, arguments);
  if (!chosen) return outcome_of(tool, chosen.error());
  return (*chosen)->call(name, std::move(arguments), caller, progress);
}

}  // namespace vc::tools
