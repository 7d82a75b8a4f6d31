#include "query/bases/summaries.h"

#include <fmt/core.h>

#include <algorithm>

#include "base/text/strings.h"
#include "base/text/unicode.h"
#include "query/bases/evaluate/dates.h"
#include "query/bases/evaluate/statistics.h"
#include "query/bases/evaluate/values.h"

namespace vc::query::bases {
namespace {

Value to_two_decimals(const Value& number) {
  return number.is_null() ? Value() : Value::number(rounded(number.as_number(), 2));
}

Value spread_of(const List& values) {
  if (const Value least = least_of(values, Kind::number); !least.is_null()) {
    return Value::number(greatest_of(values, Kind::number).as_number() - least.as_number());
  }
  const Value earliest = least_of(values, Kind::date);
  if (earliest.is_null()) return {};
  return Value::duration(between(earliest.as_date(), greatest_of(values, Kind::date).as_date()));
}

template <bool truth>
bool is_boolean(const Value& value) {
  return value.is(Kind::boolean) && value.as_boolean() == truth;
}

bool is_filled(const Value& value) {
  return !is_empty(value);
}

template <bool (*counts)(const Value&)>
Value count_of(const List& values) {
  return Value::number(static_cast<double>(std::ranges::count_if(values, counts)));
}

struct BuiltinSummary {
  std::string_view name;
  Value (*run)(const List& values);
};

constexpr BuiltinSummary kSummaries[] = {
    {"Sum", sum_of},
    {"Min", [](const List& values) { return least_of(values, Kind::number); }},
    {"Max", [](const List& values) { return greatest_of(values, Kind::number); }},
    {"Median", median_of},
    {"Average", [](const List& values) { return to_two_decimals(mean_of(values)); }},
    {"Stddev", [](const List& values) { return to_two_decimals(deviation_of(values)); }},
    {"Range", spread_of},
    {"Earliest", [](const List& values) { return least_of(values, Kind::date); }},
    {"Latest", [](const List& values) { return greatest_of(values, Kind::date); }},
    {"Checked", count_of<is_boolean<true>>},
    {"Unchecked", count_of<is_boolean<false>>},
    {"Empty", count_of<is_empty>},
    {"Filled", count_of<is_filled>},
    {"Unique", [](const List& values) { return count_of<is_filled>(without_repeats(values)); }},
};

}  // namespace

Value summarise(const Base& base, std::string_view name, List values, Evaluator& evaluator) {
  const Value all = Value::list(std::move(values));
  if (all.is_error() || !evaluator.context().budget.step(all.weight())) return {};
  const auto own = std::ranges::find(base.summaries, name, &NamedExpression::name);
  if (own != base.summaries.end()) {
    Bindings bindings{};
    bindings[static_cast<std::size_t>(Variable::values)] = &all;
    evaluator.set_row(nullptr);
    return evaluator.evaluate(own->expression.root, bindings);
  }
  std::vector<std::string> names;
  for (const BuiltinSummary& summary : kSummaries) {
    if (equals_ignoring_ascii_case(summary.name, name)) return summary.run(all.as_list());
    names.emplace_back(summary.name);
  }
  return Value::error(fmt::format("Cannot find summary {}. The built-in ones are {}.", quote(name),
                                  join(names, ", ")));
}

}  // namespace vc::query::bases
