// Global functions, and those of any value, numbers, dates and durations.
#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "base/calendar/moment_format.h"
#include "base/text/strings.h"
#include "base/text/unicode.h"
#include "query/bases/evaluate/dates.h"
#include "query/bases/evaluate/evaluator.h"
#include "query/bases/evaluate/operators.h"
#include "query/bases/evaluate/values.h"

namespace vc::query::bases {
namespace {

Value choose(const Invocation& call) {
  const std::size_t branch = is_truthy(call.arguments[0]) ? 1 : 2;
  if (branch == call.expressions.size()) return {};
  return call.evaluator.evaluate(call.expressions[branch], *call.bindings);
}

Value day_of(Date date) {
  return Value::date({date_of(date.time), false});
}

Value to_date(const Invocation& call) {
  const Value& given = call.arguments[0];
  if (given.is_null() || given.is(Kind::date)) return given;
  if (!is_string(given)) {
    return Value::error(fmt::format("Unable to make a date of type {}", type_name(given)));
  }
  const auto date = read_date(as_string(given).as_text());
  return date ? Value::date(*date) : Value();
}

Value to_duration(const Invocation& call) {
  const Value& given = call.arguments[0];
  if (given.is_null() || given.is(Kind::duration)) return given;
  if (!given.is(Kind::text)) {
    return Value::error(fmt::format("Unable to make a duration of type {}", type_name(given)));
  }
  const auto length = read_duration(given.as_text());
  return length ? Value::duration(*length) : Value();
}

Value timestamp(Date date) {
  return Value::number(static_cast<double>(to_epoch_ms(date.time)));
}

Value to_number(const Invocation& call) {
  const Value& given = call.arguments[0];
  if (given.is_null() || given.is(Kind::number)) return given;
  if (given.is(Kind::boolean)) return Value::number(amount_of(given));
  if (given.is(Kind::date)) return timestamp(given.as_date());
  if (!is_string(given)) {
    return Value::error(fmt::format("Unable to make a number of type {}", type_name(given)));
  }
  const Value text = as_string(given);
  std::string_view rest;
  if (const auto number = leading_number(text.as_text(), rest)) return Value::number(*number);
  return Value::error(fmt::format("Unable to parse {} as a number.", quote(text.as_text())));
}

template <bool largest>
Value extreme(const Invocation& call) {
  double best = call.number(0);
  for (const Value& argument : call.arguments) {
    const double number = argument.as_number();
    if (std::isnan(number) || (largest ? number > best : number < best)) best = number;
  }
  return Value::number(best);
}

Value is_type(const Invocation& call) {
  return Value::boolean(equals_ignoring_ascii_case(call.text(0), type_name(call.self)));
}

Value to_fixed(const Invocation& call) {
  const double digits = std::trunc(call.number(0));
  if (!(digits >= 0 && digits <= 100)) return Value::error("toFixed takes 0 to 100 digits");
  double number = call.self.as_number();
  if (!(std::abs(number) < 1e21)) return Value::text(number_text(number));
  // An exact half goes away from zero, where fmt would go to the even digit.
  const auto precision = static_cast<int>(digits);
  if (std::abs(std::fmod(std::ldexp(number, precision), 1)) == 0.5) {
    number = std::nextafter(number, 2 * number);
  }
  return Value::text(fmt::format("{:.{}f}", number == 0 ? 0 : number, precision));
}

std::chrono::year_month_day day_parts(const Invocation& call) {
  return std::chrono::year_month_day(date_of(call.self.as_date().time));
}

template <std::int64_t unit_ms, std::int64_t count>
Value clock_part(const Invocation& call) {
  const LocalTime time = call.self.as_date().time;
  const std::int64_t part = (time - date_of(time)).count() / unit_ms % count;
  return Value::number(static_cast<double>(part));
}

Value relative(const Invocation& call) {
  const Duration ahead = between(call.evaluator.now(), call.self.as_date());
  const std::string words = duration_text(ahead);
  return Value::text(ahead.milliseconds > 0 ? "in " + words : words + " ago");
}

Value format_date(const Invocation& call) {
  constexpr double kMostBytesForAToken = 64;
  const auto size = static_cast<double>(call.text(0).size());
  if (!call.evaluator.context().budget.room_for(size * kMostBytesForAToken)) return {};
  return Value::text(
      format_moment(call.text(0), call.self.as_date().time, call.evaluator.locale()));
}

template <std::int64_t unit_ms>
Value duration_in(const Invocation& call) {
  return Value::number(in_milliseconds(call.self.as_duration()) / unit_ms);
}

template <int unit_months>
Value duration_in_months(const Invocation& call) {
  return Value::number(in_months(call.self.as_duration()) / unit_months);
}

using In = const Invocation&;

constexpr Builtin kScalarBuiltins[] = {
    {kGlobal, "if", "aeE", choose},
    {kGlobal, "now", "", [](In call) { return Value::date(call.evaluator.now()); }},
    {kGlobal, "today", "", [](In call) { return day_of(call.evaluator.now()); }},
    {kGlobal, "date", "a", to_date},
    {kGlobal, "duration", "a", to_duration},
    {kGlobal, "number", "a", to_number},
    {kGlobal, "min", "n*", extreme<false>},
    {kGlobal, "max", "n*", extreme<true>},
    {kGlobal, "random", "", [](In call) { return Value::number(call.evaluator.random()); }},

    {kAnyKind, "toString", "", [](In call) { return Value::text(to_text(call.self)); }},
    {kAnyKind, "isTruthy", "", [](In call) { return Value::boolean(is_truthy(call.self)); }},
    {kAnyKind, "isEmpty", "", [](In call) { return Value::boolean(is_empty(call.self)); }},
    {kAnyKind, "isType", "s", is_type},

    {Kind::number, "abs", "",
     [](In call) { return Value::number(std::abs(call.self.as_number())); }},
    {Kind::number, "ceil", "",
     [](In call) { return Value::number(std::ceil(call.self.as_number())); }},
    {Kind::number, "floor", "",
     [](In call) { return Value::number(std::floor(call.self.as_number())); }},
    {Kind::number, "round", "N",
     [](In call) { return Value::number(rounded(call.self.as_number(), call.number(0))); }},
    {Kind::number, "toFixed", "n", to_fixed},

    {Kind::date, "year", kField,
     [](In call) { return Value::number(static_cast<int>(day_parts(call).year())); }},
    {Kind::date, "month", kField,
     [](In call) { return Value::number(static_cast<unsigned>(day_parts(call).month())); }},
    {Kind::date, "day", kField,
     [](In call) { return Value::number(static_cast<unsigned>(day_parts(call).day())); }},
    {Kind::date, "hour", kField, clock_part<3'600'000, 24>},
    {Kind::date, "minute", kField, clock_part<60'000, 60>},
    {Kind::date, "second", kField, clock_part<1000, 60>},
    {Kind::date, "millisecond", kField, clock_part<1, 1000>},
    {Kind::date, "timestamp", kField, [](In call) { return timestamp(call.self.as_date()); }},
    {Kind::date, "date", "", [](In call) { return day_of(call.self.as_date()); }},
    {Kind::date, "time", "",
     [](In call) { return Value::text(format_moment("HH:mm:ss", call.self.as_date().time)); }},
    {Kind::date, "format", "s", format_date},
    {Kind::date, "relative", "", relative},

    {Kind::duration, "years", kField, duration_in_months<12>},
    {Kind::duration, "months", kField, duration_in_months<1>},
    {Kind::duration, "weeks", kField, duration_in<604'800'000>},
    {Kind::duration, "days", kField, duration_in<86'400'000>},
    {Kind::duration, "hours", kField, duration_in<3'600'000>},
    {Kind::duration, "minutes", kField, duration_in<60'000>},
    {Kind::duration, "seconds", kField, duration_in<1000>},
    {Kind::duration, "milliseconds", kField, duration_in<1>},
};

}  // namespace

std::span<const Builtin> scalar_builtins() {
  return kScalarBuiltins;
}

}  // namespace vc::query::bases
