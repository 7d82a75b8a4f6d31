#include "src/mcp/methods/prompts.h"

#include <fmt/format.h>

#include <algorithm>

#include "base/text/unicode.h"

namespace vc::mcp {

Json list_prompts(const Offer& offer) {
  Json prompts = Json::array();
  for (const Prompt& prompt : offer.prompts) {
    Json arguments = Json::array();
    for (const auto& [name, description, required] : prompt.arguments) {
      arguments.push_back({{"name", name}, {"description", description}, {"required", required}});
    }
    prompts.push_back(
        {{"name", prompt.name}, {"description", prompt.description}, {"arguments", arguments}});
  }
  return {{"prompts", prompts}};
}

RpcResult get_prompt(const Offer& offer, const Json& params) {
  const std::string_view name = string_member(params, "name");
  const auto prompt = std::ranges::find(offer.prompts, name, &Prompt::name);
  if (prompt == offer.prompts.end()) {
    return invalid_params(fmt::format("No prompt is named {}. See prompts/list.", quote(name)));
  }
  Prompt::Arguments values;
  for (const PromptArgument& argument : prompt->arguments) {
    const Json& value = member(member(params, "arguments"), argument.name);
    if (value.is_string()) {
      values.emplace(argument.name, value.get<std::string>());
    } else if (argument.required || !value.is_null()) {
      return invalid_params(fmt::format("The prompt needs `{}` as a string.", argument.name));
    }
  }
  const Json message = {{"role", "user"},
                        {"content", {{"type", "text"}, {"text", prompt->render(values)}}}};
  return Json{{"description", prompt->description}, {"messages", Json::array({message})}};
}

}  // namespace vc::mcp
