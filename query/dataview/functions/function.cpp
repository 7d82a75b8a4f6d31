#include "query/dataview/functions/function.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <optional>
#include <utility>

#include "base/text/strings.h"
#include "query/dataview/values/text.h"

namespace vc::query::dataview {
namespace {

constexpr std::string_view kTypeLetters = "bdfklnotu0*+";
constexpr std::array<std::string_view, kTypeLetters.size()> kTypeNames = {
    "boolean", "date",   "function", "link", "array", "number",
    "object",  "string", "duration", "null", "value", "..."};

std::string_view name_of_letter(char letter) {
  return kTypeNames[kTypeLetters.find(letter)];
}

std::array<std::span<const Function>, 3> all_functions() {
  return {conversion_functions(), list_functions(), text_functions()};
}

// Whether `fits` accepts the types of some signature that allows this many arguments.
template <typename Fits>
bool has_signature(const Function& function, std::size_t count, Fits fits) {
  for (std::string_view rest = function.signatures; !rest.empty();) {
    std::string_view types = rest.substr(0, rest.find('|'));
    rest.remove_prefix(std::min(rest.size(), types.size() + 1));
    const bool is_open = types.ends_with('+');
    types.remove_suffix(is_open ? 1 : 0);
    if ((is_open ? count >= types.size() : count == types.size()) && fits(types)) return true;
  }
  return false;
}

bool is_mapped(const Function& function, std::span<const Value> arguments, std::size_t index) {
  return index < 3 && ((function.maps >> index) & 1U) != 0 && arguments[index].is(Kind::list);
}

// Several lists are taken side by side, as far as the shortest goes.
Value call_for_each(const Function& function, Evaluator& evaluator,
                    std::span<const Value> arguments, std::size_t count) {
  List results;
  List members(arguments.begin(), arguments.end());
  for (std::size_t turn = 0; turn < count && evaluator.budget().step(); ++turn) {
    for (std::size_t index = 0; index < arguments.size(); ++index) {
      if (is_mapped(function, arguments, index)) members[index] = arguments[index].as_list()[turn];
    }
    results.push_back(call_function(function, evaluator, members));
    if (results.back().is_error()) return results.back();
  }
  return Value::list(std::move(results));
}

}  // namespace

const Function* find_function(std::string_view name) {
  for (const std::span<const Function> group : all_functions()) {
    const auto found = std::ranges::find(group, name, &Function::name);
    if (found != group.end()) return &*found;
  }
  return nullptr;
}

std::vector<std::string> function_names() {
  std::vector<std::string> names;
  for (const std::span<const Function> group : all_functions()) {
    for (const Function& function : group) names.emplace_back(function.name);
  }
  return names;
}

bool takes_count(const Function& function, std::size_t count) {
  return has_signature(function, count, [](std::string_view) { return true; });
}

std::string usage_of(const Function& function) {
  std::vector<std::string> forms;
  for (const std::string_view signature : split(function.signatures, "|")) {
    if (contains(signature, "0")) continue;
    std::vector<std::string_view> types;
    for (const char letter : signature) types.push_back(name_of_letter(letter));
    forms.push_back(fmt::format("{}({})", function.name, join(types, ", ")));
  }
  return join(forms, " or ");
}

Value call_function(const Function& function, Evaluator& evaluator,
                    std::span<const Value> arguments) {
  std::optional<std::size_t> shortest;
  for (std::size_t index = 0; index < arguments.size(); ++index) {
    if (!is_mapped(function, arguments, index)) continue;
    const std::size_t size = arguments[index].as_list().size();
    shortest = std::min(shortest.value_or(size), size);
  }
  if (shortest) return call_for_each(function, evaluator, arguments, *shortest);
  const auto fits = [&](std::string_view types) {
    return std::equal(types.begin(), types.end(), arguments.begin(),
                      [](char letter, const Value& argument) {
                        return letter == '*' || name_of_letter(letter) == type_name(argument);
                      });
  };
  if (has_signature(function, arguments.size(), fits)) return function.body({evaluator, arguments});
  if (std::ranges::any_of(arguments, &Value::is_null)) return {};
  std::vector<std::string_view> given;
  for (const Value& argument : arguments) given.push_back(type_name(argument));
  return Value::error(fmt::format("There is no {}({}), only {}.", function.name, join(given, ", "),
                                  usage_of(function)));
}

}  // namespace vc::query::dataview
