// The functions of lists and objects.
#include <algorithm>
#include <numeric>

#include "query/bases/evaluate/evaluator.h"
#include "query/bases/evaluate/operators.h"
#include "query/bases/evaluate/statistics.h"
#include "query/bases/evaluate/values.h"

namespace vc::query::bases {
namespace {

bool list_holds(const Invocation& call, const Value& wanted) {
  if (!call.evaluator.context().budget.step(1 + (call.self.weight() / 64))) return false;
  return std::ranges::any_of(call.self.as_list(), [&](const Value& item) {
    if (item.is_tag() && wanted.is(Kind::text)) {
      return is_tag_within(item.as_text(), wanted.as_text());
    }
    return call.evaluator.context().budget.step(wanted.weight() / 64) &&
           loosely_equal(item, wanted, call.evaluator.links());
  });
}

Value holds_all(const Invocation& call) {
  return Value::boolean(std::ranges::all_of(
      call.arguments, [&](const Value& wanted) { return list_holds(call, wanted); }));
}

Value holds_any(const Invocation& call) {
  const auto held = [&](const Value& wanted) { return list_holds(call, wanted); };
  return Value::boolean(std::ranges::any_of(call.arguments, [&](const Value& wanted) {
    return wanted.is(Kind::list) ? std::ranges::any_of(wanted.as_list(), held) : held(wanted);
  }));
}

// The first argument, for one member. `extra` is its key, or what a reduction has so far.
Value for_member(const Invocation& call, const Value& item, std::size_t at,
                 Variable extra = Variable::key, const Value* extra_value = nullptr) {
  const Value position = Value::number(static_cast<double>(at));
  Bindings bindings = *call.bindings;
  bindings[static_cast<std::size_t>(Variable::value)] = &item;
  bindings[static_cast<std::size_t>(Variable::index)] = &position;
  if (extra_value != nullptr) bindings[static_cast<std::size_t>(extra)] = extra_value;
  return call.evaluator.evaluate(call.expressions[0], bindings);
}

template <bool filters>
Value over_list(const Invocation& call) {
  const List& items = call.self.as_list();
  List out;
  for (std::size_t at = 0; at < items.size(); ++at) {
    Value result = for_member(call, items[at], at);
    if (result.is_error()) return result;
    if (!filters) {
      out.push_back(std::move(result));
    } else if (is_truthy(result)) {
      out.push_back(items[at]);
    }
  }
  return Value::list(std::move(out));
}

template <bool filters>
Value over_object(const Invocation& call) {
  const Members& members = call.self.as_object();
  Members kept;
  List mapped;
  for (std::size_t at = 0; at < members.size(); ++at) {
    const Value key = Value::text(members[at].first);
    Value result = for_member(call, members[at].second, at, Variable::key, &key);
    if (result.is_error()) return result;
    if (!filters) {
      mapped.push_back(std::move(result));
    } else if (is_truthy(result)) {
      kept.push_back(members[at]);
    }
  }
  return filters ? Value::object(std::move(kept)) : Value::list(std::move(mapped));
}

Value reduced(const Invocation& call) {
  const List& items = call.self.as_list();
  Value so_far = call.arguments[1];
  for (std::size_t at = 0; at < items.size() && !so_far.is_error(); ++at) {
    so_far = for_member(call, items[at], at, Variable::acc, &so_far);
  }
  return so_far;
}

Value joined(const Invocation& call) {
  const List& items = call.self.as_list();
  const double separators =
      static_cast<double>(items.size()) * static_cast<double>(call.text(0).size());
  if (!call.evaluator.context().budget.room_for(separators)) return {};
  std::string text;
  for (const Value& item : items) {
    if (&item != items.data()) text += call.text(0);
    text += to_text(item);
  }
  return Value::text(std::move(text));
}

void flatten_into(const List& items, List& flat) {
  for (const Value& item : items) {
    if (item.is(Kind::list)) {
      flatten_into(item.as_list(), flat);
    } else {
      flat.push_back(item);
    }
  }
}

Value flattened(const Invocation& call) {
  List flat;
  flatten_into(call.self.as_list(), flat);
  return Value::list(std::move(flat));
}

Value sorted_list(const Invocation& call) {
  Budget& budget = call.evaluator.context().budget;
  const List& items = call.self.as_list();
  std::vector<SortValue> keys;
  keys.reserve(items.size());
  for (const Value& item : items) keys.push_back(budget.step() ? SortValue::of(item) : SortValue());
  std::vector<std::size_t> order(items.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, [&](std::size_t a, std::size_t b) {
    return budget.step() && compare_for_sort(keys[a], keys[b]) < 0;
  });
  List sorted;
  sorted.reserve(items.size());
  for (const std::size_t at : order) sorted.push_back(items[at]);
  return Value::list(std::move(sorted));
}

Value list_slice(const Invocation& call) {
  const List& items = call.self.as_list();
  const Range range = slice_range(call, items.size());
  return Value::list(List(items.data() + range.begin, items.data() + range.end));
}

// Unlike a summary's average, it counts the members that are no numbers.
Value list_mean(const Invocation& call) {
  const Value sum = sum_of(call.self.as_list());
  if (sum.is_null()) return {};
  return Value::number(sum.as_number() / static_cast<double>(call.self.as_list().size()));
}

Value to_list(const Invocation& call) {
  const Value& given = call.arguments[0];
  return given.is_null() || given.is(Kind::list) ? given : Value::list({given});
}

template <bool wants_keys>
Value object_parts(const Invocation& call) {
  List parts;
  for (const auto& [key, value] : call.self.as_object()) {
    parts.push_back(wants_keys ? Value::text(key) : value);
  }
  return Value::list(std::move(parts));
}

template <Value (*statistic)(const List&)>
Value of_list(const Invocation& call) {
  return statistic(call.self.as_list());
}

template <Value (*statistic)(const List&, Kind), Kind kind>
Value of_kind(const Invocation& call) {
  return statistic(call.self.as_list(), kind);
}

constexpr Builtin kListBuiltins[] = {
    {kGlobal, "list", "a", to_list},
    {Kind::list, "length", kField,
     [](const Invocation& call) {
       return Value::number(static_cast<double>(call.self.as_list().size()));
     }},
    {Kind::list, "contains", "a", holds_all},
    {Kind::list, "containsAll", "A*", holds_all},
    {Kind::list, "containsAny", "A*", holds_any},
    {Kind::list, "filter", "e", over_list<true>},
    {Kind::list, "map", "e", over_list<false>},
    {Kind::list, "reduce", "ea", reduced},
    {Kind::list, "join", "s", joined},
    {Kind::list, "flat", "", flattened},
    {Kind::list, "slice", "nN", list_slice},
    {Kind::list, "sort", "", sorted_list},
    {Kind::list, "reverse", "",
     [](const Invocation& call) {
       return Value::list(List(call.self.as_list().rbegin(), call.self.as_list().rend()));
     }},
    {Kind::list, "unique", "",
     [](const Invocation& call) { return Value::list(without_repeats(call.self.as_list())); }},
    {Kind::list, "sum", "", of_list<sum_of>},
    {Kind::list, "mean", "", list_mean},
    {Kind::list, "median", "", of_list<median_of>},
    {Kind::list, "stddev", "", of_list<deviation_of>},
    {Kind::list, "min", "", of_kind<least_of, Kind::number>},
    {Kind::list, "max", "", of_kind<greatest_of, Kind::number>},
    {Kind::list, "earliest", "", of_kind<least_of, Kind::date>},
    {Kind::list, "latest", "", of_kind<greatest_of, Kind::date>},
    {Kind::object, "keys", "", object_parts<true>},
    {Kind::object, "values", "", object_parts<false>},
    {Kind::object, "filter", "e", over_object<true>},
    {Kind::object, "map", "e", over_object<false>},
};

}  // namespace

std::span<const Builtin> list_builtins() {
  return kListBuiltins;
}

}  // namespace vc::query::bases
