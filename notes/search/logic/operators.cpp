#include "notes/search/logic/operators.h"

#include <algorithm>
#include <cmath>
#include <functional>
#include <map>

#include "base/json.h"
#include "base/text/strings.h"
#include "base/text/unicode.h"
#include "notes/index/words/substring.h"
#include "notes/search/logic/coercion.h"
#include "policy/names.h"

namespace vc::notes {
namespace {

template <bool (*Equal)(const Json&, const Json&), bool Wanted>
Json logic_equality(const Json& arguments) {
  return Equal(logic_argument(arguments, 0), logic_argument(arguments, 1)) == Wanted;
}

// With a third argument, `<` and `<=` ask whether the second lies between the others.
template <bool (*Holds)(std::partial_ordering), bool MayBeBetween>
Json logic_order(const Json& arguments) {
  const bool between = MayBeBetween && arguments.size() > 2;
  return Holds(compare_js(logic_argument(arguments, 0), logic_argument(arguments, 1))) &&
         (!between || Holds(compare_js(arguments[1], arguments[2])));
}

bool is_below(std::partial_ordering order) {
  return std::is_lt(order);
}
bool is_not_above(std::partial_ordering order) {
  return std::is_lteq(order);
}
bool is_above(std::partial_ordering order) {
  return std::is_gt(order);
}
bool is_not_below(std::partial_ordering order) {
  return std::is_gteq(order);
}

template <bool Wanted>
Json logic_truth(const Json& arguments) {
  return is_truthy(logic_argument(arguments, 0)) == Wanted;
}

template <typename Operation, int Start>
Json logic_total(const Json& arguments) {
  double total = Start;
  for (const Json& argument : arguments) total = Operation()(total, parse_js_float(argument));
  return from_js_number(total);
}

template <typename Better>
Json logic_extreme(const Json& arguments) {
  if (arguments.empty()) return nullptr;
  double best = to_js_number(arguments.front());
  for (const Json& argument : arguments) {
    const double number = to_js_number(argument);
    if (std::isnan(number) || Better()(number, best)) best = number;
  }
  return from_js_number(best);
}

double number_argument(const Json& arguments, std::size_t index) {
  return to_js_number(logic_argument(arguments, index));
}

Json logic_minus(const Json& arguments) {
  const double first = number_argument(arguments, 0);
  return from_js_number(arguments.size() < 2 ? -first : first - number_argument(arguments, 1));
}

Json logic_divide(const Json& arguments) {
  return from_js_number(number_argument(arguments, 0) / number_argument(arguments, 1));
}

Json logic_remainder(const Json& arguments) {
  return from_js_number(std::fmod(number_argument(arguments, 0), number_argument(arguments, 1)));
}

Json logic_in(const Json& arguments) {
  const Json& part = logic_argument(arguments, 0);
  const Json& whole = logic_argument(arguments, 1);
  if (whole.is_string()) {
    const auto& text = whole.get_ref<const std::string&>();
    return !text.empty() && find_substring(text, to_js_string(part)) != std::string_view::npos;
  }
  return whole.is_array() && std::any_of(whole.begin(), whole.end(), [&](const Json& item) {
           return strictly_equal(part, item);
         });
}

Json logic_cat(const Json& arguments) {
  std::string text;
  for (const Json& argument : arguments) text += argument.is_null() ? "" : to_js_string(argument);
  return text;
}

// Counts UTF-16 units. A negative start or length counts from the end.
Json logic_substr(const Json& arguments) {
  const std::u16string units = to_utf16(to_js_string(logic_argument(arguments, 0)));
  const auto place = [&](std::size_t index, std::size_t size) {
    const double number = std::trunc(number_argument(arguments, index));
    const auto limit = static_cast<double>(size);
    if (std::isnan(number)) return std::size_t{0};
    return static_cast<std::size_t>(std::clamp(number < 0 ? limit + number : number, 0.0, limit));
  };
  const std::u16string_view rest = std::u16string_view(units).substr(place(1, units.size()));
  return from_utf16(arguments.size() > 2 ? rest.substr(0, place(2, rest.size())) : rest);
}

Json logic_merge(const Json& arguments) {
  Json merged = Json::array();
  for (const Json& argument : arguments) {
    if (argument.is_array()) {
      merged.insert(merged.end(), argument.begin(), argument.end());
    } else {
      merged.push_back(argument);
    }
  }
  return merged;
}

Json logic_log(const Json& arguments) {
  return logic_argument(arguments, 0);
}

Json logic_glob(const Json& arguments) {
  const Json& pattern = logic_argument(arguments, 0);
  const Json& text = logic_argument(arguments, 1);
  return pattern.is_string() && text.is_string() &&
         matches_glob(policy::normal_name(pattern.get_ref<const std::string&>()),
                      policy::normal_name(text.get_ref<const std::string&>()));
}

const std::map<std::string_view, LogicFunction>& logic_functions() {
  static const std::map<std::string_view, LogicFunction> functions{
      {"==", logic_equality<loosely_equal, true>},
      {"!=", logic_equality<loosely_equal, false>},
      {"===", logic_equality<strictly_equal, true>},
      {"!==", logic_equality<strictly_equal, false>},
      {"<", logic_order<is_below, true>},
      {"<=", logic_order<is_not_above, true>},
      {">", logic_order<is_above, false>},
      {">=", logic_order<is_not_below, false>},
      {"!", logic_truth<false>},
      {"!!", logic_truth<true>},
      {"+", logic_total<std::plus<>, 0>},
      {"*", logic_total<std::multiplies<>, 1>},
      {"-", logic_minus},
      {"/", logic_divide},
      {"%", logic_remainder},
      {"min", logic_extreme<std::less<>>},
      {"max", logic_extreme<std::greater<>>},
      {"in", logic_in},
      {"cat", logic_cat},
      {"substr", logic_substr},
      {"merge", logic_merge},
      {"log", logic_log},
      {"glob", logic_glob},
  };
  return functions;
}

}  // namespace

LogicFunction find_logic_function(std::string_view name) {
  const auto found = logic_functions().find(name);
  return found == logic_functions().end() ? nullptr : found->second;
}

std::vector<std::string_view> logic_function_names() {
  std::vector<std::string_view> names;
  for (const auto& entry : logic_functions()) names.push_back(entry.first);
  return names;
}

const Json& logic_argument(const Json& arguments, std::size_t index) {
  static const Json none;
  return index < arguments.size() ? arguments[index] : none;
}

bool matches_glob(std::string_view pattern, std::string_view text) {
  const std::vector<std::string_view> parts = split(pattern, "*");
  if (parts.size() == 1) return text == pattern;
  if (!text.starts_with(parts.front())) return false;
  text.remove_prefix(parts.front().size());
  // The earliest place for each part leaves the most room for the rest, so none is tried twice.
  for (std::size_t index = 1; index + 1 < parts.size(); ++index) {
    const std::size_t at = find_substring(text, parts[index]);
    if (at == std::string_view::npos) return false;
    text.remove_prefix(at + parts[index].size());
  }
  return text.ends_with(parts.back());
}

}  // namespace vc::notes
