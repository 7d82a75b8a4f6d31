// The functions on lists and objects.

#include <algorithm>
#include <numeric>
#include <utility>

#include "base/text/strings.h"
#include "base/text/unicode.h"
#include "notes/parse/characters.h"
#include "query/dataview/functions/function.h"
#include "query/dataview/values/operators.h"
#include "query/dataview/values/order.h"
#include "query/dataview/values/record.h"
#include "query/dataview/values/text.h"

namespace vc::query::dataview {
namespace {

// The members of a list that is the only argument, or else the arguments.
std::span<const Value> spread(const Call& call) {
  return call.size() == 1 && call[0].is(Kind::list) ? std::span(call.list()) : call.arguments;
}

bool has_lambda(const Call& call) {
  return call.size() == 2 && call[0].is(Kind::list) && is_lambda(call[1]);
}

Value lambda_of(const Call& call, const Value& member) {
  return call.evaluator.call_lambda(call[1], {&member, 1});
}

Value mapped(const Call& call) {
  List results;
  results.reserve(call.list().size());
  for (const Value& member : call.list()) {
    results.push_back(lambda_of(call, member));
    if (results.back().is_error()) return results.back();
  }
  return Value::list(std::move(results));
}

Value filtered(const Call& call) {
  List kept;
  for (const Value& member : call.list()) {
    Value verdict = lambda_of(call, member);
    if (verdict.is_error()) return verdict;
    if (is_truthy(verdict)) kept.push_back(member);
  }
  return Value::list(std::move(kept));
}

// `if_found` once a member's truth is `wanted`, and its opposite if none's is.
template <bool wanted, bool if_found>
Value quantified(const Call& call) {
  const bool tests = has_lambda(call);
  for (const Value& member : tests ? std::span(call.list()) : spread(call)) {
    Value verdict = tests ? lambda_of(call, member) : member;
    if (verdict.is_error()) return verdict;
    if (is_truthy(verdict) == wanted) return Value::boolean(if_found);
  }
  return Value::boolean(!if_found);
}

// The least for a sign of -1, and the greatest for 1. Nulls come last either way.
template <int sign>
Value extreme(const Call& call) {
  Value keys = has_lambda(call) ? mapped(call) : Value();
  if (keys.is_error()) return keys;
  const std::span<const Value> members = keys.is_null() ? spread(call) : std::span(call.list());
  const std::span<const Value> ranks = keys.is_null() ? members : std::span(keys.as_list());
  std::size_t best = 0;
  for (std::size_t index = 1; index < ranks.size() && call.budget().step(); ++index) {
    if (ranks[index].is_null()) continue;
    if (ranks[best].is_null() || compare(ranks[index], ranks[best]) * sign > 0) best = index;
  }
  return members.empty() ? Value() : members[best];
}

template <typename Combine>
Value folded(const Call& call, Combine combine) {
  if (!call[0].is(Kind::list)) return call[0];
  const List& members = call.list();
  Value result = members.empty() ? Value() : members[0];
  for (std::size_t index = 1; index < members.size() && !result.is_error(); ++index) {
    if (!call.budget().step()) break;
    result = combine(result, members[index]);
  }
  return result;
}

Value folded_by(const Call& call, Operator op) {
  return folded(call,
                [&](const Value& a, const Value& b) { return apply(op, a, b, call.budget()); });
}

Value reduced(const Call& call) {
  if (is_lambda(call[1])) {
    return folded(call, [&](const Value& a, const Value& b) {
      return b.is_null() ? a : call.evaluator.call_lambda(call[1], List{a, b});
    });
  }
  constexpr std::pair<std::string_view, Operator> kOperators[] = {
      {"+", Operator::add},    {"-", Operator::subtract}, {"*", Operator::multiply},
      {"/", Operator::divide}, {"&", Operator::both},     {"|", Operator::either}};
  for (const auto& [symbol, op] : kOperators) {
    if (symbol == call.text(1)) return folded_by(call, op);
  }
  return Value::error("reduce() takes one of + - * / & and |.");
}

Value averaged(const Call& call) {
  Value total = folded_by(call, Operator::add);
  if (!call[0].is(Kind::list) || total.is_null() || total.is_error()) return total;
  const Value count = Value::number(static_cast<double>(call.list().size()));
  return apply(Operator::divide, total, count, call.budget());
}

Value sorted(const Call& call) {
  if (!call[0].is(Kind::list)) return call[0];
  Value keys = has_lambda(call) ? mapped(call) : call[0];
  if (keys.is_error()) return keys;
  std::vector<std::size_t> order(call.list().size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, [&](std::size_t a, std::size_t b) {
    return call.budget().step() && compare(keys.as_list()[a], keys.as_list()[b]) < 0;
  });
  List members;
  members.reserve(order.size());
  for (const std::size_t index : order) members.push_back(call.list()[index]);
  return Value::list(std::move(members));
}

Value without_repeats(const Call& call) {
  Value in_order = sorted(call);
  if (in_order.is_error()) return in_order;
  List members = in_order.as_list();
  members.erase(std::unique(members.begin(), members.end(), are_equal), members.end());
  return Value::list(std::move(members));
}

Value reversed(const Call& call) {
  if (call[0].is(Kind::list)) return Value::list({call.list().rbegin(), call.list().rend()});
  if (!call[0].is(Kind::text)) return call[0];
  std::string text;
  for (std::string_view rest = call.text(0); !rest.empty();) {
    const std::size_t size = decode_utf8_before(rest, rest.size()).size;
    text += rest.substr(rest.size() - size);
    rest.remove_suffix(size);
  }
  return Value::text(std::move(text));
}

void add_flattened(List& flat, const List& members, double depth) {
  for (const Value& member : members) {
    if (depth >= 1 && member.is(Kind::list)) {
      add_flattened(flat, member.as_list(), depth - 1);
    } else {
      flat.push_back(member);
    }
  }
}

Value flattened(const Call& call) {
  List flat;
  add_flattened(flat, call.list(), call.has(1) ? call.number(1) : 1);
  return Value::list(std::move(flat));
}

Value sliced(const Call& call) {
  const List& members = call.list();
  const auto position = [&](std::size_t argument, std::size_t otherwise) {
    if (!call.has(argument)) return otherwise;
    const double given = call.number(argument);
    return given <= -1 ? members.size() - clamped(-given, members.size())
                       : clamped(given, members.size());
  };
  const std::size_t begin = position(1, 0);
  const auto part =
      std::span(members).subspan(begin, std::max(begin, position(2, members.size())) - begin);
  return Value::list({part.begin(), part.end()});
}

Value without_nulls(const Call& call) {
  List members(spread(call).begin(), spread(call).end());
  std::erase_if(members, [](const Value& member) { return member.is_null(); });
  return Value::list(std::move(members));
}

Value first_value(const Call& call) {
  const auto found = std::ranges::find_if_not(call.list(), &Value::is_null);
  return found == call.list().end() ? Value() : *found;
}

Value length_of(const Call& call) {
  std::size_t length = 0;
  if (call[0].is(Kind::list)) length = call.list().size();
  if (call[0].is(Kind::text)) length = count_utf16_units(call.text(0));
  if (is_object(call[0])) length = members_of(call[0]).size();
  return Value::number(static_cast<double>(length));
}

Value joined(const Call& call) {
  if (!call[0].is(Kind::list)) return Value::text(to_text(call[0]));
  std::string text;
  for (const Value& member : call.list()) {
    if (!call.budget().step() || !call.budget().room_for(static_cast<double>(text.size()))) break;
    if (&member != call.list().data()) text += call.has(1) ? call.text(1) : ", ";
    text += to_text(member);
  }
  return Value::text(std::move(text));
}

enum class Containment : std::uint8_t { loose, any_case, exact };

bool has_part(std::string_view text, std::string_view part) {
  if (notes::chars::find_linear(text, part) != std::string_view::npos) return true;
  return !is_ascii(part) &&
         notes::chars::find_linear(to_nfc(text), to_nfc(part)) != std::string_view::npos;
}

bool holds(const Value& whole, const Value& part, Containment how, Budget& budget) {
  if (whole.is(Kind::list)) {
    return std::ranges::any_of(whole.as_list(), [&](const Value& member) {
      if (!budget.step()) return true;
      return how == Containment::exact ? are_equal(member, part) : holds(member, part, how, budget);
    });
  }
  if (whole.is(Kind::text) && part.is(Kind::text)) {
    if (how != Containment::any_case) return has_part(whole.as_text(), part.as_text());
    return has_part(fold_case(whole.as_text()), fold_case(part.as_text()));
  }
  if (is_object(whole) && part.is(Kind::text)) return field_of(whole, part.as_text()).has_value();
  return are_equal(whole, part);
}

template <Containment how>
Value containing(const Call& call) {
  return Value::boolean(holds(call[0], call[1], how, call.budget()));
}

Value make_list(const Call& call) {
  return Value::list({call.arguments.begin(), call.arguments.end()});
}

Value make_object(const Call& call) {
  Members members;
  for (std::size_t key = 0; key < call.size(); key += 2) {
    if (key + 1 == call.size() || !call[key].is(Kind::text)) {
      return Value::error("object() takes a string and a value by turns.");
    }
    members.emplace_back(call.text(key), call[key + 1]);
  }
  return object_of(std::move(members));
}

Value extracted(const Call& call) {
  Members members;
  for (const Value& key : call.arguments.subspan(1)) {
    if (!key.is(Kind::text)) return Value::error("extract() takes its keys as strings.");
    members.emplace_back(key.as_text(), member_of(call[0], key.as_text(), call.evaluator.pages()));
    if (members.back().second.is_error()) return members.back().second;
  }
  return object_of(std::move(members));
}

constexpr Function kListFunctions[] = {
    {"all", "+", quantified<false, false>},
    {"any", "+", quantified<true, true>},
    {"array", "+", make_list},
    {"average", "*", averaged},
    {"contains", "**", containing<Containment::loose>, 0b10},
    {"econtains", "**", containing<Containment::exact>, 0b10},
    {"extract", "*+", extracted, 1},
    {"filter", "lf", filtered},
    {"firstvalue", "l", first_value},
    {"flat", "l|ln", flattened},
    {"icontains", "**", containing<Containment::any_case>, 0b10},
    {"join", "*|*t|l0", joined},
    {"length", "l|o|t|0", length_of},
    {"list", "+", make_list},
    {"map", "lf", mapped},
    {"max", "+", extreme<1>},
    {"maxby", "lf", extreme<1>},
    {"min", "+", extreme<-1>},
    {"minby", "lf", extreme<-1>},
    {"none", "+", quantified<true, false>},
    {"nonnull", "+", without_nulls},
    {"object", "+", make_object},
    {"product", "*", [](const Call& call) { return folded_by(call, Operator::multiply); }},
    {"reduce", "lt|lf", reduced},
    {"reverse", "*", reversed},
    {"slice", "l|ln|lnn", sliced},
    {"sort", "*|lf", sorted},
    {"sum", "*", [](const Call& call) { return folded_by(call, Operator::add); }},
    {"unique", "l", without_repeats},
};

}  // namespace

std::span<const Function> list_functions() {
  return kListFunctions;
}

}  // namespace vc::query::dataview
