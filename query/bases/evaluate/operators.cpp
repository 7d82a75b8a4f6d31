#include "query/bases/evaluate/operators.h"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <compare>
#include <limits>

#include "base/text/strings.h"
#include "base/text/unicode.h"
#include "query/bases/evaluate/dates.h"
#include "query/bases/evaluate/values.h"

namespace vc::query::bases {
namespace {

bool is_numeric(const Value& value) {
  return value.is(Kind::number) || value.is(Kind::boolean);
}

// A text beside a value of another type is read as one of that type. Null if it is none.
Value read_like(std::string_view text, const Value& other, std::string_view from = {}) {
  if (is_numeric(other)) {
    std::string_view rest;
    const auto number = trim(text).empty() ? 0 : leading_number(text, rest);
    if (number && trim(rest).empty()) return Value::number(*number);
  } else if (other.is(Kind::date)) {
    if (const auto date = read_date(text)) return Value::date(*date);
  } else if (other.is(Kind::duration)) {
    if (const auto length = read_duration(text)) return Value::duration(*length);
  } else if (other.is(Kind::link) || other.is(Kind::file)) {
    if (auto link = parse_wikilink(text, from)) return Value::link(std::move(*link));
  }
  return {};
}

bool same_dates(Date a, Date b) {
  using std::chrono::days;
  using std::chrono::floor;
  return a.has_time && b.has_time ? a.time == b.time : floor<days>(a.time) == floor<days>(b.time);
}

const notes::IndexedFile* file_reached(const Value& value, LinkTargets& links) {
  if (value.is(Kind::link)) return links.resolve(value.as_link());
  return value.is(Kind::file) ? &value.as_file() : nullptr;
}

bool same_kind_equal(const Value& a, const Value& b, LinkTargets& links) {
  switch (a.kind()) {
    case Kind::text:
      if (!a.is_tag() && !b.is_tag()) return same_text(a.as_text(), b.as_text());
      return is_tag_within(a.as_text(), b.as_text()) && is_tag_within(b.as_text(), a.as_text());
    case Kind::date:
      return same_dates(a.as_date(), b.as_date());
    case Kind::link: {
      const notes::IndexedFile* target = links.resolve(a.as_link());
      return target == links.resolve(b.as_link()) &&
             (target != nullptr || same_text(a.as_link().path, b.as_link().path));
    }
    case Kind::file:
      return &a.as_file() == &b.as_file();
    case Kind::list:
      return std::ranges::equal(a.as_list(), b.as_list(), [&](const Value& x, const Value& y) {
        return loosely_equal(x, y, links);
      });
    case Kind::object:
      return a.as_object().size() == b.as_object().size() &&
             std::ranges::all_of(a.as_object(), [&](const Member& member) {
               const Value* other = b.find(member.first);
               return other != nullptr && loosely_equal(member.second, *other, links);
             });
    case Kind::custom:
      return to_text(a) == to_text(b);
    default:
      return amount_of(a) == amount_of(b);
  }
}

Value unfit_operands(const Value& a, const Value& b) {
  return Value::error(
      fmt::format("Invalid operator between {} and {}", type_name(a), type_name(b)));
}

Value ordered(Operator op, const Value& a, const Value& b) {
  if (a.is_null() || b.is_null()) return {};
  const auto has_amount = [](const Value& value) {
    return is_numeric(value) || value.is(Kind::date) || value.is(Kind::duration);
  };
  const auto amount_beside = [&](const Value& value, const Value& other) {
    if (has_amount(value)) return amount_of(value);
    const Value read = read_like(to_text(value), other);
    return read.is_null() ? std::numeric_limits<double>::quiet_NaN() : amount_of(read);
  };
  const bool comparable =
      is_string(a) || is_string(b) || a.kind() == b.kind() || (is_numeric(a) && is_numeric(b));
  const auto fits = [&](const Value& value) { return is_string(value) || has_amount(value); };
  if (!comparable || !fits(a) || !fits(b)) return unfit_operands(a, b);
  const std::partial_ordering order = is_string(a) && is_string(b)
                                          ? to_nfc(to_text(a)) <=> to_nfc(to_text(b))
                                          : amount_beside(a, b) <=> amount_beside(b, a);
  if (order == 0) return Value::boolean(op == Operator::at_most || op == Operator::at_least);
  return Value::boolean(op == Operator::less || op == Operator::at_most ? order < 0 : order > 0);
}

double arithmetic(Operator op, double a, double b) {
  switch (op) {
    case Operator::add:
      return a + b;
    case Operator::subtract:
      return a - b;
    case Operator::multiply:
      return a * b;
    case Operator::divide:
      return a / b;
    default:
      return std::fmod(a, b);
  }
}

Value sum(const Value& a, const Value& b, bool adds) {
  const double sign = adds ? 1 : -1;
  if (a.is(Kind::date) && (b.is(Kind::duration) || b.is(Kind::text))) {
    const auto length = b.is(Kind::text) ? read_duration(b.as_text()) : b.as_duration();
    if (length) return shifted(a.as_date(), combined({}, *length, sign));
  }
  if (adds && (is_string(a) || is_string(b))) return Value::text(to_text(a) + to_text(b));
  if (a.is_null() || b.is_null()) return {};
  if (a.is(Kind::duration) && b.is(Kind::duration)) {
    return Value::duration(combined(a.as_duration(), b.as_duration(), sign));
  }
  if (!adds && a.is(Kind::date) && b.is(Kind::date)) {
    return Value::duration(between(b.as_date(), a.as_date()));
  }
  if (adds && a.is(Kind::list) && b.is(Kind::list)) {
    List items = a.as_list();
    items.insert(items.end(), b.as_list().begin(), b.as_list().end());
    return Value::list(std::move(items));
  }
  return unfit_operands(a, b);
}

}  // namespace

bool loosely_equal(const Value& a, const Value& b, LinkTargets& links) {
  if (a.kind() == b.kind()) return same_kind_equal(a, b, links);
  if (a.is_null() || b.is_null()) return false;
  if (a.is(Kind::list)) return a.as_list().size() == 1 && loosely_equal(a.as_list()[0], b, links);
  if (b.is(Kind::list) || b.is(Kind::text)) return loosely_equal(b, a, links);
  if (a.is(Kind::text)) {
    const std::string_view from = b.is(Kind::link) ? b.as_link().from : std::string_view();
    return loosely_equal(read_like(a.as_text(), b, from), b, links);
  }
  if (is_numeric(a) && is_numeric(b)) return amount_of(a) == amount_of(b);
  const notes::IndexedFile* target = file_reached(a, links);
  return target != nullptr && target == file_reached(b, links);
}

Value apply(Operator op, const Value& a, const Value& b, LinkTargets& links) {
  if (op == Operator::equal || op == Operator::unequal) {
    return Value::boolean(loosely_equal(a, b, links) == (op == Operator::equal));
  }
  if (op < Operator::add) return ordered(op, a, b);
  if (a.is(Kind::number) && b.is(Kind::number)) {
    return Value::number(arithmetic(op, a.as_number(), b.as_number()));
  }
  if (op == Operator::add || op == Operator::subtract) return sum(a, b, op == Operator::add);
  if (a.is_null() || b.is_null()) return {};
  if (a.is(Kind::duration) && b.is(Kind::number) && op != Operator::remainder) {
    return Value::duration(combined({}, a.as_duration(), arithmetic(op, 1, b.as_number())));
  }
  return unfit_operands(a, b);
}

std::optional<double> leading_number(std::string_view text, std::string_view& rest) {
  text = trim_start(text);
  text.remove_prefix(text.starts_with('+') ? 1 : 0);
  const std::string_view digits = text.substr(text.starts_with('-') ? 1 : 0);
  // from_chars would also take "inf" and "nan", as in "info" and "Nancy".
  if (digits.empty() || (is_ascii_letter(digits[0]) && !digits.starts_with("Infinity"))) {
    return std::nullopt;
  }
  double number = 0;
  const auto read = std::from_chars(text.data(), text.data() + text.size(), number);
  if (read.ec != std::errc()) return std::nullopt;
  rest = text.substr(static_cast<std::size_t>(read.ptr - text.data()));
  return number;
}

}  // namespace vc::query::bases
