// The functions that make, round and format single values.

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <limits>
#include <utility>

#include "base/hash.h"
#include "base/text/strings.h"
#include "query/dataview/functions/currency.h"
#include "query/dataview/functions/function.h"
#include "query/dataview/syntax/tokens.h"
#include "query/dataview/time/dates.h"
#include "query/dataview/time/durations.h"
#include "query/dataview/time/luxon_format.h"
#include "query/dataview/values/links.h"
#include "query/dataview/values/order.h"
#include "query/dataview/values/text.h"

namespace vc::query::dataview {
namespace {

std::optional<Date> date_of_link(const Link& link, Pages& pages) {
  if (const auto date = parse_field_date(link.label.value_or(""))) return date;
  if (const auto date = parse_field_date(link.path)) return date;
  const notes::IndexedFile* note = pages.note_at(link);
  return note == nullptr ? std::nullopt : pages.day_of(*note);
}

Value make_date(const Call& call) {
  if (call[0].is(Kind::date)) return call[0];
  std::optional<Date> date;
  const LocalTime now = call.evaluator.now();
  if (call[0].is(Kind::link)) {
    date = date_of_link(call[0].as_link(), call.evaluator.pages());
  } else if (call.size() == 1) {
    date = parse_date_literal(call.text(0), now);
  } else if (const auto time = read_date(call.text(0), call.text(1), now)) {
    date = as_date(*time);
  }
  return date ? Value::date(*date) : Value();
}

Value make_duration(const Call& call) {
  if (call[0].is(Kind::duration)) return call[0];
  const std::optional<Duration> length = parse_duration(trim(call.text(0)));
  return length ? Value::duration(*length) : Value();
}

Value make_number(const Call& call) {
  if (call[0].is(Kind::number)) return call[0];
  std::string_view text = call.text(0);
  const std::size_t digit = text.find_first_of("0123456789");
  if (digit == std::string_view::npos) return {};
  text.remove_prefix(digit > 0 && text[digit - 1] == '-' ? digit - 1 : digit);
  return Value::number(number_in(text.substr(0, number_size(text))));
}

Value make_link(const Call& call) {
  Link link;
  if (call[0].is(Kind::link)) {
    link = call[0].as_link();
  } else {
    const std::string_view target = call.text(0);
    const std::size_t hash = std::min(target.find('#'), target.size());
    link = resolved_link(call.evaluator.pages().targets(),
                         {.path = std::string(target.substr(0, hash)),
                          .subpath = std::string(target.substr(std::min(hash + 1, target.size()))),
                          .from = call.evaluator.own_path()})
               .as_link();
  }
  if (call.has(1)) link.label = call.text(1);
  return Value::link(std::move(link));
}

Value make_embed(const Call& call) {
  Link link = call[0].as_link();
  link.embed = call.size() == 1 || call[1].as_boolean();
  return Value::link(std::move(link));
}

Value make_external_link(const Call& call) {
  const std::string url =
      replace_all(replace_all(replace_all(call.text(0), " ", "%20"), "(", "%28"), ")", "%29");
  const std::string label =
      replace_all(replace_all(call.text(call.has(1) ? 1 : 0), "[", "\\["), "]", "\\]");
  return Value::text(fmt::format("[{}]({})", label, url));
}

Value link_parts(const Call& call) {
  // The one function to which null is an error.
  if (call[0].is_null()) return Value::error("There is no meta(null), only meta(link).");
  const Link& link = call[0].as_link();
  const bool is_block = link.subpath.starts_with('^');
  const bool is_file = link.subpath.empty();
  return Value::object(
      {{"display", link.label ? Value::text(*link.label) : Value()},
       {"embed", Value::boolean(link.embed)},
       {"path", Value::text(link.path)},
       {"subpath", is_file ? Value() : Value::text(link.subpath.substr(is_block ? 1 : 0))},
       {"type", Value::borrowed(is_file    ? "file"
                                : is_block ? "block"
                                           : "header")}});
}

Value rounded(const Call& call) {
  const double number = call.number(0);
  if (!call.has(1) || !(call.number(1) >= 1) || !std::isfinite(number)) {
    const double below = std::floor(number);
    return Value::number(number - below >= 0.5 ? below + 1 : below);
  }
  // As toFixed: by the exact decimal value, and a half goes away from zero.
  const std::size_t digits = clamped(call.number(1), 100);
  const bool is_half =
      std::fmod(std::abs(std::ldexp(number, static_cast<int>(digits) + 1)), 2) == 1;
  const double outward = std::copysign(std::numeric_limits<double>::infinity(), number);
  return Value::number(number_in(
      fmt::format("{:.{}f}", is_half ? std::nextafter(number, outward) : number, digits)));
}

Value as_currency(const Call& call) {
  std::optional<std::string> text =
      currency_text(call.number(0), call.has(1) ? call.text(1) : "USD");
  return text ? Value::text(*std::move(text))
              : Value::error("A currency is three letters, such as \"EUR\".");
}

Value hashed(const Call& call) {
  std::uint64_t hash = stable_hash("");
  for (const Value& argument : call.arguments) hash = stable_hash(to_text(argument), hash);
  // Mixed once more, so that names which differ only at the end do not sort side by side.
  constexpr std::uint64_t kGoldenRatio = 0x9E3779B97F4A7C15;
  constexpr unsigned kBitsPastADouble = 11;
  return Value::number(
      static_cast<double>(((hash ^ (hash >> 32)) * kGoldenRatio) >> kBitsPastADouble));
}

Value formatted(const Call& call) {
  constexpr std::size_t kLongestFormat = 4096;
  if (call.text(1).size() > kLongestFormat) return Value::error("The format is too long.");
  return Value::text(call[0].is(Kind::date) ? format_date(call[0].as_date().time, call.text(1))
                                            : format_duration(call[0].as_duration(), call.text(1)));
}

Value without_time(const Call& call) {
  return Value::date(as_date(date_of(call[0].as_date().time)));
}

Value or_default(const Call& call) {
  return call[call[0].is_null() ? 1 : 0];
}

constexpr Function kConversions[] = {
    {"ceil", "n", [](const Call& call) { return Value::number(std::ceil(call.number(0))); }, 1},
    {"choice", "***", [](const Call& call) { return call[is_truthy(call[0]) ? 1 : 2]; }, 1},
    {"currencyformat", "n|nt", as_currency, 1},
    {"date", "t|d|k|tt", make_date, 1},
    {"dateformat", "dt", formatted, 1},
    {"default", "**", or_default, 0b11},
    {"dur", "t|u", make_duration, 1},
    {"durationformat", "ut", formatted, 1},
    {"elink", "t|tt|t0", make_external_link, 1},
    {"embed", "k|kb", make_embed, 0b11},
    {"floor", "n", [](const Call& call) { return Value::number(std::floor(call.number(0))); }, 1},
    {"hash", "*|**|***", hashed},
    {"ldefault", "**", or_default},
    {"link", "t|k|tt|kt|t0|k0", make_link, 0b11},
    {"localtime", "d", [](const Call& call) { return call[0]; }, 1},
    {"meta", "k|0", link_parts},
    {"number", "n|t", make_number, 1},
    {"round", "n|nn|n0", rounded, 1},
    {"string", "*", [](const Call& call) { return Value::text(to_text(call[0])); }},
    {"striptime", "d", without_time, 1},
    {"trunc", "n", [](const Call& call) { return Value::number(std::trunc(call.number(0))); }, 1},
    {"typeof", "*", [](const Call& call) { return Value::borrowed(type_name(call[0])); }},
};

}  // namespace

std::span<const Function> conversion_functions() {
  return kConversions;
}

}  // namespace vc::query::dataview
