#include "notes/search/logic/logic.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "base/json.h"
#include "base/text/nearest.h"
#include "base/text/strings.h"
#include "base/text/unicode.h"
#include "notes/search/logic/coercion.h"
#include "notes/search/logic/operators.h"

namespace vc::notes {

// The operators that decide for themselves which arguments to work out, or that read the data.
enum class LogicForm : std::uint8_t {
  literal,
  list,
  function,
  var,
  missing,
  missing_some,
  choice,
  all_hold,
  one_holds,
  map,
  filter,
  reduce,
  all,
  none,
  some,
  regexp,
};

struct Logic::Node {
  LogicForm form = LogicForm::literal;
  Json literal;
  LogicFunction function = nullptr;
  std::optional<Regex> pattern;  // of a regexp whose pattern is written out
  std::vector<Node> arguments;
};

namespace {

using LogicNode = Logic::Node;

// A rule can double a value at each turn of `reduce`, so all that it makes is charged for.
constexpr std::size_t kLogicBytesForEachNote = 256 * limits::kMiB;
constexpr std::size_t kLogicBytesForEachValue = 64;

const std::map<std::string_view, LogicForm>& logic_forms() {
  static const std::map<std::string_view, LogicForm> forms{
      {"var", LogicForm::var},
      {"missing", LogicForm::missing},
      {"missing_some", LogicForm::missing_some},
      {"if", LogicForm::choice},
      {"?:", LogicForm::choice},
      {"and", LogicForm::all_hold},
      {"or", LogicForm::one_holds},
      {"map", LogicForm::map},
      {"filter", LogicForm::filter},
      {"reduce", LogicForm::reduce},
      {"all", LogicForm::all},
      {"none", LogicForm::none},
      {"some", LogicForm::some},
      {"regexp", LogicForm::regexp}};
  return forms;
}

Error logic_error(const std::string& pointer, std::string_view problem, std::string hint) {
  return Error(Errc::logic_invalid, fmt::format("`logic` is invalid at {}: {}", pointer, problem),
               std::move(hint))
      .with("at", pointer);
}

Error unknown_logic_operator(const std::string& pointer, const std::string& name) {
  std::vector<std::string> known;
  for (const auto& entry : logic_forms()) known.emplace_back(entry.first);
  for (const std::string_view function : logic_function_names()) known.emplace_back(function);
  return logic_error(
      pointer,
      "there is no operator " + quote(name) + "." + did_you_mean(nearest_names(name, known)),
      "Use one of: " + join(known, " "));
}

Result<Regex> compile_logic_pattern(const Json& pattern, const std::string& pointer) {
  Result<Regex> regex = Regex::compile(pattern.get_ref<const std::string&>());
  if (regex) return regex;
  return logic_error(pointer, regex.error().message,
                     "`regexp` takes [pattern, value], with an ECMAScript pattern first.");
}

Result<LogicNode> compile_logic(const Json& rule, const std::string& pointer);

Result<void> compile_logic_arguments(const Json& arguments, const std::string& pointer,
                                     LogicNode& node) {
  if (!arguments.is_array()) {
    VC_TRY(node.arguments.emplace_back(), compile_logic(arguments, pointer));
    return {};
  }
  for (const Json& argument : arguments) {
    VC_TRY(node.arguments.emplace_back(),
           compile_logic(argument, fmt::format("{}/{}", pointer, node.arguments.size())));
  }
  return {};
}

// Whether only `and`, `or` and `!` lead there from the top.
bool is_condition(std::string_view pointer) {
  return std::ranges::all_of(split(pointer, "/"), [](std::string_view step) {
    return step.empty() || is_digit(step[0]) || step == "and" || step == "or" || step[0] == '!';
  });
}

Result<LogicNode> compile_logic(const Json& rule, const std::string& pointer) {
  if (rule.is_array()) {
    LogicNode list{.form = LogicForm::list};
    VC_CHECK(compile_logic_arguments(rule, pointer, list));
    return list;
  }
  if (rule.is_object() && rule.size() > 1 && is_condition(pointer)) {
    // As a value it would count as true, and match every note.
    return logic_error(pointer.empty() ? "/" : pointer,
                       "a rule is an object with one key, its operator.",
                       R"(Join conditions as {"and": [first, second]}.)");
  }
  if (!rule.is_object() || rule.size() != 1) return LogicNode{.literal = rule};

  const std::string& name = rule.begin().key();
  const std::string inside = pointer + "/" + replace_all(first_characters(name, 100), "/", "~1");
  LogicNode node{.form = LogicForm::function, .function = find_logic_function(name)};
  if (node.function == nullptr) {
    const auto form = logic_forms().find(name);
    if (form == logic_forms().end()) return unknown_logic_operator(inside, name);
    node.form = form->second;
  }
  VC_CHECK(compile_logic_arguments(rule.front(), inside, node));
  if (node.form == LogicForm::regexp && !node.arguments.empty() &&
      node.arguments.front().literal.is_string()) {
    VC_TRY(node.pattern, compile_logic_pattern(node.arguments.front().literal, inside + "/0"));
  }
  return node;
}

// Follows "a.b.0" down from `value`. Arrays and strings also have a `length`, as in JavaScript.
std::optional<Json> follow_logic_path(const Json& from, std::span<const std::string_view> path) {
  const Json* value = &from;
  for (const std::string_view& step : path) {
    const auto index = parse_integer(step);
    if (value->is_object() && value->contains(step)) {
      value = &member(*value, step);
    } else if (value->is_array() && index && *index >= 0 && *index < std::ssize(*value)) {
      value = &(*value)[static_cast<std::size_t>(*index)];
    } else if (step != "length" || &step != &path.back()) {
      return std::nullopt;
    } else if (value->is_string()) {
      return Json(count_utf16_units(value->get_ref<const std::string&>()));
    } else {
      return value->is_array() ? std::optional(Json(value->size())) : std::nullopt;
    }
  }
  return std::optional<Json>(std::in_place, *value);
}

// One application of a rule. `item` is the data inside `map` and its kin, and null outside them.
class LogicRun {
 public:
  LogicRun(const LogicData& data, const RegexBudget& budget) : data_(data), budget_(budget) {}

  Result<Json> value_of(const LogicNode& node, const Json* item) {
    VC_TRY(Json value, work_out(node, item));
    if (charge(value, 0)) return value;
    return limit_error("The work that `logic` does for one note", "256 MiB of values, 128 deep",
                       "Simplify its `reduce`, `map` and `merge` steps.");
  }

 private:
  bool charge(const Json& value, std::size_t depth) {
    spent_ += kLogicBytesForEachValue;
    if (value.is_string()) spent_ += value.get_ref<const std::string&>().size();
    if (spent_ > kLogicBytesForEachNote || depth > limits::kJsonDepth) return false;
    return !value.is_structured() || std::all_of(value.begin(), value.end(), [&](const Json& part) {
      return charge(part, depth + 1);
    });
  }

  Result<Json> argument(const LogicNode& node, std::size_t index, const Json* item) {
    if (index >= node.arguments.size()) return Json();
    return value_of(node.arguments[index], item);
  }

  Result<Json> work_out(const LogicNode& node, const Json* item) {
    switch (node.form) {
      case LogicForm::literal:
        return node.literal;
      case LogicForm::choice:
        return choose(node, item);
      case LogicForm::all_hold:
      case LogicForm::one_holds:
        return first_deciding(node, item);
      case LogicForm::reduce:
        return reduce(node, item);
      case LogicForm::map:
      case LogicForm::filter:
      case LogicForm::all:
      case LogicForm::none:
      case LogicForm::some:
        return over_items(node, item);
      default:
        return of_all_arguments(node, item);
    }
  }

  Result<Json> of_all_arguments(const LogicNode& node, const Json* item) {
    Json values = Json::array();
    for (const LogicNode& each : node.arguments) {
      VC_TRY(values.emplace_back(), value_of(each, item));
    }
    const Json& first = logic_argument(values, 0);
    const Json& second = logic_argument(values, 1);
    switch (node.form) {
      case LogicForm::function:
        return node.function(values);
      case LogicForm::var: {
        std::optional<Json> found = look_up(first, item);
        return found ? std::move(*found) : Json(second);
      }
      case LogicForm::missing:
        return missing_of(first.is_array() ? first : values, item);
      case LogicForm::missing_some: {
        Json missing = missing_of(second, item);
        const auto present = static_cast<double>(second.size() - missing.size());
        return present >= to_js_number(first) ? Json::array() : std::move(missing);
      }
      case LogicForm::regexp:
        return test_pattern(node, first, second);
      default:
        return values;
    }
  }

  std::optional<Json> look_up(const Json& name, const Json* item) const {
    const std::string text = name.is_null() ? "" : to_js_string(name);
    const auto path = text.empty() ? std::vector<std::string_view>() : split(text, ".");
    if (item != nullptr) return follow_logic_path(*item, path);
    Json whole = Json::object();
    for (std::size_t index = 0; index < data_.names.size(); ++index) {
      if (path.empty()) {
        append_member(whole, std::string(data_.names[index]), data_.member(index));
      } else if (data_.names[index] == path.front()) {
        return follow_logic_path(data_.member(index), std::span(path).subspan(1));
      }
    }
    if (!path.empty()) return std::nullopt;
    return std::optional<Json>(std::in_place, std::move(whole));
  }

  Json missing_of(const Json& names, const Json* item) const {
    Json missing = Json::array();
    for (const Json& name : names) {
      const std::optional<Json> value = look_up(name, item);
      if (!value || value->is_null() || strictly_equal(*value, "")) missing.push_back(name);
    }
    return missing;
  }

  Result<Json> test_pattern(const LogicNode& node, const Json& pattern, const Json& text) const {
    if (!pattern.is_string() || !text.is_string()) return Json(false);
    VC_TRY(const Regex regex, node.pattern ? Result<Regex>(*node.pattern)
                                           : compile_logic_pattern(pattern, "a computed pattern"));
    const auto& value = text.get_ref<const std::string&>();
    VC_TRY(bool found, regex.test(value, budget_));
    // A name may be stored in NFD, and is typed in NFC.
    if (!found && !contains(value, "\n") && !is_ascii(value)) {
      VC_TRY(found, regex.test(to_nfc(value), budget_));
    }
    return Json(found);
  }

  Result<Json> choose(const LogicNode& node, const Json* item) {
    std::size_t index = 0;
    for (; index + 1 < node.arguments.size(); index += 2) {
      VC_TRY(const Json condition, argument(node, index, item));
      if (is_truthy(condition)) return argument(node, index + 1, item);
    }
    return argument(node, index, item);
  }

  Result<Json> first_deciding(const LogicNode& node, const Json* item) {
    Json value;
    for (const LogicNode& each : node.arguments) {
      VC_TRY(value, value_of(each, item));
      if (is_truthy(value) == (node.form == LogicForm::one_holds)) break;
    }
    return value;
  }

  Result<Json> reduce(const LogicNode& node, const Json* item) {
    VC_TRY(const Json items, argument(node, 0, item));
    VC_TRY(Json so_far, argument(node, 2, item));
    if (!items.is_array()) return so_far;
    for (const Json& each : items) {
      const Json turn{{"current", each}, {"accumulator", std::move(so_far)}};
      VC_TRY(so_far, argument(node, 1, &turn));
    }
    return so_far;
  }

  Result<Json> over_items(const LogicNode& node, const Json* item) {
    VC_TRY(Json items, argument(node, 0, item));
    if (!items.is_array()) items = Json::array();
    Json kept = Json::array();
    for (const Json& each : items) {
      VC_TRY(Json value, argument(node, 1, &each));
      if (node.form == LogicForm::map) {
        kept.push_back(std::move(value));
      } else if (is_truthy(value)) {
        kept.push_back(each);
      }
    }
    if (node.form == LogicForm::all) return Json(!items.empty() && kept.size() == items.size());
    if (node.form == LogicForm::none) return Json(kept.empty());
    if (node.form == LogicForm::some) return Json(!kept.empty());
    return kept;
  }

  const LogicData& data_;
  const RegexBudget& budget_;
  std::size_t spent_ = 0;
};

}  // namespace

Result<Logic> Logic::compile(const Json& rule) {
  VC_TRY(Node root, compile_logic(rule, ""));
  return Logic(std::make_shared<const Node>(std::move(root)));
}

Result<Json> Logic::apply(const LogicData& data, const RegexBudget& budget) const {
  return LogicRun(data, budget).value_of(*root_, nullptr);
}

}  // namespace vc::notes
