#include "query/dataview/values/operators.h"

#include <fmt/core.h>

#include <cmath>
#include <utility>

#include "query/dataview/time/dates.h"
#include "query/dataview/time/durations.h"
#include "query/dataview/values/order.h"
#include "query/dataview/values/record.h"
#include "query/dataview/values/text.h"

namespace vc::query::dataview {
namespace {

using Outcome = std::optional<Value>;  // empty for operands of the wrong types

double calculate(Operator op, double a, double b) {
  if (op == Operator::add) return a + b;
  if (op == Operator::subtract) return a - b;
  if (op == Operator::multiply) return a * b;
  return op == Operator::divide ? a / b : std::fmod(a, b);
}

Value moved_date(const Value& date, const Duration& length) {
  const std::optional<Date> moved = date_plus(date.as_date(), length);
  return moved ? Value::date(*moved) : Value::error("A date falls outside the years 0 to 9999.");
}

Value carried_value(const Duration& length) {
  if (!std::isfinite(total_milliseconds(length))) return Value::error("A duration has no end.");
  return Value::duration(carried(length));
}

bool is_date_with_null(const Value& a, const Value& b) {
  return (a.is(Kind::date) && b.is_null()) || (a.is_null() && b.is(Kind::date));
}

Outcome added(const Value& a, const Value& b) {
  if (a.is(Kind::text) || b.is(Kind::text)) return Value::text(to_text(a) + to_text(b));
  if (a.is(Kind::date) && b.is(Kind::duration)) return moved_date(a, b.as_duration());
  if (a.is(Kind::duration) && b.is(Kind::date)) return moved_date(b, a.as_duration());
  if (a.is(Kind::duration) && b.is(Kind::duration)) {
    return carried_value(sum_of(a.as_duration(), b.as_duration()));
  }
  if (a.is(Kind::list) && b.is(Kind::list)) {
    List items = a.as_list();
    items.insert(items.end(), b.as_list().begin(), b.as_list().end());
    return Value::list(std::move(items));
  }
  if (is_object(a) && is_object(b)) {
    Members members = members_of(a);
    for (Member& member : members_of(b)) members.push_back(std::move(member));
    return object_of(std::move(members));
  }
  return is_date_with_null(a, b) ? Outcome(Value()) : std::nullopt;
}

Outcome subtracted(const Value& a, const Value& b) {
  if (a.is(Kind::date) && b.is(Kind::date)) {
    return carried_value(date_minus(a.as_date(), b.as_date()));
  }
  if (a.is(Kind::date) && b.is(Kind::duration)) return moved_date(a, scaled(b.as_duration(), -1));
  if (a.is(Kind::duration) && b.is(Kind::duration)) {
    return carried_value(sum_of(a.as_duration(), scaled(b.as_duration(), -1)));
  }
  return is_date_with_null(a, b) ? Outcome(Value()) : std::nullopt;
}

Outcome multiplied(const Value& value, double factor, Budget& budget) {
  if (value.is(Kind::duration)) return carried_value(scaled(value.as_duration(), factor));
  if (!value.is(Kind::text)) return std::nullopt;
  const std::string_view once = value.as_text();
  std::string text;
  if (factor >= 1 && !once.empty() && budget.room_for(factor * static_cast<double>(once.size()))) {
    const std::size_t size = static_cast<std::size_t>(factor) * once.size();
    text.reserve(size);
    for (text = once; text.size() < size;) text.append(text, 0, size - text.size());
  }
  return Value::text(std::move(text));
}

Outcome arithmetic(Operator op, const Value& a, const Value& b, Budget& budget) {
  if (a.is(Kind::number) && b.is(Kind::number)) {
    return Value::number(calculate(op, a.as_number(), b.as_number()));
  }
  if (a.is_null() && b.is_null()) return Value();
  if (op == Operator::add) return added(a, b);
  if (op == Operator::subtract) return subtracted(a, b);
  if (op == Operator::multiply && b.is(Kind::number)) return multiplied(a, b.as_number(), budget);
  if (op == Operator::multiply && a.is(Kind::number)) return multiplied(b, a.as_number(), budget);
  if (op == Operator::divide && a.is(Kind::duration) && b.is(Kind::number)) {
    return carried_value(scaled(a.as_duration(), 1, b.as_number()));
  }
  return std::nullopt;
}

Value number_or_null(std::optional<double> number) {
  return number ? Value::number(*number) : Value();
}

Value wrong_index(const Value& owner, std::string_view index_type) {
  return Value::error(
      fmt::format("A value of type {} cannot be indexed by a {}.", type_name(owner), index_type));
}

}  // namespace

Value apply(Operator op, const Value& a, const Value& b, Budget& budget) {
  switch (op) {
    case Operator::both:
      return Value::boolean(is_truthy(a) && is_truthy(b));
    case Operator::either:
      return Value::boolean(is_truthy(a) || is_truthy(b));
    case Operator::equal:
      return Value::boolean(are_equal(a, b));
    case Operator::not_equal:
      return Value::boolean(!are_equal(a, b));
    case Operator::less:
      return Value::boolean(compare(a, b) < 0);
    case Operator::less_or_equal:
      return Value::boolean(compare(a, b) <= 0);
    case Operator::greater:
      return Value::boolean(compare(a, b) > 0);
    case Operator::greater_or_equal:
      return Value::boolean(compare(a, b) >= 0);
    default:
      break;
  }
  if (Outcome result = arithmetic(op, a, b, budget)) return *std::move(result);
  constexpr std::string_view kSymbols = "+-*/%";
  return Value::error(fmt::format(
      "There is no {} {} {}.{}", type_name(a), kSymbols[static_cast<std::size_t>(op)], type_name(b),
      a.is_null() || b.is_null() ? " Give a missing field a value with default(field, 0)." : ""));
}

Value member_of(const Value& owner, std::string_view key, Pages& pages) {
  switch (owner.kind()) {
    case Kind::link: {
      const notes::IndexedFile* note = pages.note_at(owner.as_link());
      return note == nullptr ? Value() : member_of(pages.page(*note), key, pages);
    }
    case Kind::list: {
      List fields;
      for (const Value& item : owner.as_list()) {
        if (!pages.context().budget.step()) break;
        Value field = member_of(item, key, pages);
        if (!field.is_error()) fields.push_back(std::move(field));
      }
      return Value::list(std::move(fields));
    }
    case Kind::date:
      return number_or_null(date_field(owner.as_date(), key));
    case Kind::duration:
      return number_or_null(duration_field(owner.as_duration(), key));
    case Kind::text:
      return Value::error(fmt::format("A string has no field \"{}\".", key));
    default:
      return field_of(owner, key).value_or(Value());
  }
}

Value element_of(const Value& owner, const Value& index, Pages& pages) {
  if (index.is_null() || owner.is_null()) return {};
  if (index.is(Kind::text)) return member_of(owner, index.as_text(), pages);
  if (!index.is(Kind::number)) return wrong_index(owner, type_name(index));
  const double position = index.as_number();
  const bool is_whole = position >= 0 && std::trunc(position) == position;
  if (owner.is(Kind::list)) {
    const List& items = owner.as_list();
    const std::size_t at = clamped(position, items.size());
    return is_whole && at < items.size() ? items[at] : Value();
  }
  if (owner.is(Kind::text)) {
    const Value letter = slice_of_text(owner, position, position + 1);
    return is_whole && is_truthy(letter) ? letter : Value();
  }
  return owner.is(Kind::number) || owner.is(Kind::boolean) ? Value() : wrong_index(owner, "number");
}

}  // namespace vc::query::dataview
