// The functions of strings and regexes. Positions count UTF-16 units, as in JavaScript.
#include <utf8proc.h>

#include <algorithm>
#include <cmath>

#include "base/text/strings.h"
#include "base/text/unicode.h"
#include "platform/memory.h"
#include "query/bases/evaluate/evaluator.h"
#include "query/bases/evaluate/values.h"

namespace vc::query::bases {
namespace {

template <bool needs_all>
Value text_contains(const Invocation& call) {
  const std::string text = fold_case(call.self.as_text());
  for (const Value& part : call.arguments) {
    if (!call.evaluator.context().budget.step(1 + (text.size() / 64))) break;
    const std::string wanted = fold_case(part.as_text());
    const bool found = !wanted.empty() && platform::find_linear(text, wanted) != std::string::npos;
    if (found != needs_all) return Value::boolean(found);
  }
  return Value::boolean(needs_all);
}

template <bool at_start>
Value has_affix(const Invocation& call) {
  std::string text_room;
  std::string affix_room;
  const std::string_view text = composed(call.self.as_text(), text_room);
  const std::string_view affix = composed(call.text(0), affix_room);
  return Value::boolean(at_start ? text.starts_with(affix) : text.ends_with(affix));
}

Value trimmed(const Invocation& call) {
  std::string_view text = call.self.as_text();
  while (!text.empty() && is_unicode_space(decode_utf8(text, 0).code_point)) {
    text.remove_prefix(decode_utf8(text, 0).size);
  }
  while (!text.empty() && is_unicode_space(decode_utf8_before(text, text.size()).code_point)) {
    text.remove_suffix(decode_utf8_before(text, text.size()).size);
  }
  return call.self.part(text);
}

Value titled(const Invocation& call) {
  const std::string lower = to_lower(call.self.as_text());
  std::string title;
  bool starts_word = true;
  for (std::size_t at = 0; at < lower.size();) {
    const auto [code_point, size] = decode_utf8(lower, at);
    const auto capital = utf8proc_totitle(static_cast<utf8proc_int32_t>(code_point));
    append_utf8(title, starts_word ? static_cast<char32_t>(capital) : code_point);
    starts_word = is_unicode_space(code_point);
    at += size;
  }
  return Value::text(std::move(title));
}

Value reversed_text(const Invocation& call) {
  const std::string_view text = call.self.as_text();
  std::string reversed;
  for (std::size_t end = text.size(); end > 0;) {
    const std::size_t size = decode_utf8_before(text, end).size;
    end -= size;
    reversed += text.substr(end, size);
  }
  return Value::text(std::move(reversed));
}

Value repeated(const Invocation& call) {
  const std::string_view text = call.self.as_text();
  const double count = std::trunc(call.number(0));
  if (!(count >= 0)) return Value::error("repeat takes a count from 0");
  if (text.empty()) return call.self;
  const double size = count * static_cast<double>(text.size());
  if (!call.evaluator.context().budget.room_for(size)) return {};
  std::string out;
  out.reserve(static_cast<std::size_t>(size));
  while (out.size() < static_cast<std::size_t>(size)) out += text;
  return Value::text(std::move(out));
}

Value text_slice(const Invocation& call) {
  const std::string_view text = call.self.as_text();
  if (is_ascii(text)) return call.self.part(slice_range(call, text.size()).of(text));
  const std::u16string units = to_utf16(text);
  const Range range = slice_range(call, units.size());
  return Value::text(from_utf16(std::u16string_view(units).substr(range.begin, range.size())));
}

// Visits where the first argument, a string or a regex, occurs in the receiver, while `visit` says
// to go on.
template <typename Visit>
void for_each_occurrence(const Invocation& call, Visit visit) {
  Budget& budget = call.evaluator.context().budget;
  const std::string_view text = call.self.as_text();
  const auto step = [&](const RegexMatch& match) { return budget.step() && visit(match); };
  if (const auto* pattern = call.arguments[0].as<Pattern>()) {
    auto matched = pattern->regex.for_each_match(text, budget.regex(), step);
    if (!matched) budget.stop(std::move(matched).error());
    return;
  }
  const std::string_view part = call.text(0);
  for (std::size_t at = 0;
       (at = platform::find_linear(text, part, at)) != std::string_view::npos;) {
    if (!step({{at, at + part.size()}, {}}) || at == text.size()) return;
    at += part.empty() ? decode_utf8(text, at).size : part.size();
  }
}

Value replaced(const Invocation& call) {
  Budget& budget = call.evaluator.context().budget;
  const std::string_view text = call.self.as_text();
  const std::string_view with = call.text(1);
  const auto* pattern = call.arguments[0].as<Pattern>();
  // Each '$' may stand for as much as the whole text.
  const auto signs = static_cast<double>(pattern != nullptr ? std::ranges::count(with, '$') : 0);
  const double most = static_cast<double>(with.size()) + (signs * static_cast<double>(text.size()));
  std::string out;
  std::size_t done = 0;
  for_each_occurrence(call, [&](const RegexMatch& match) {
    if (!budget.room_for(static_cast<double>(out.size()) + most)) return false;
    out += Range{done, match.range.begin}.of(text);
    out += pattern != nullptr ? pattern->regex.expand(with, text, match) : std::string(with);
    done = match.range.end;
    return pattern == nullptr || pattern->global;
  });
  return Value::text(std::move(out.append(text.substr(done))));
}

Value split_text(const Invocation& call) {
  Budget& budget = call.evaluator.context().budget;
  const std::string_view text = call.self.as_text();
  const double most = call.number(1, -1) < 0 ? HUGE_VAL : call.number(1);
  List parts;
  std::size_t done = 0;
  for_each_occurrence(call, [&](const RegexMatch& match) {
    if (match.range.empty() && (match.range.begin == done || match.range.begin == text.size())) {
      return true;
    }
    parts.push_back(call.self.part(Range{done, match.range.begin}.of(text)));
    for (const auto& group : match.groups) {
      parts.push_back(group ? call.self.part(group->of(text)) : Value());
    }
    done = match.range.end;
    return static_cast<double>(parts.size()) < most &&
           budget.room_for(static_cast<double>(parts.size() * sizeof(Value)));
  });
  parts.push_back(call.self.part(text.substr(done)));
  if (most < static_cast<double>(parts.size())) parts.resize(static_cast<std::size_t>(most));
  return Value::list(std::move(parts));
}

Value regex_matches(const Invocation& call) {
  Budget& budget = call.evaluator.context().budget;
  std::string room;
  auto found = call.self.as<Pattern>()->regex.test(composed(call.text(0), room), budget.regex());
  if (found) return Value::boolean(*found);
  budget.stop(std::move(found).error());
  return {};
}

Value escaped_html(const Invocation& call) {
  constexpr std::pair<std::string_view, std::string_view> kEntities[] = {
      {"&", "&amp;"}, {"<", "&lt;"}, {">", "&gt;"}, {"\"", "&quot;"}, {"'", "&#39;"}};
  std::string text(call.text(0));
  if (!call.evaluator.context().budget.room_for(6 * static_cast<double>(text.size()))) return {};
  for (const auto& [character, entity] : kEntities) text = replace_all(text, character, entity);
  return Value::text(std::move(text));
}

Value first_argument(const Invocation& call) {
  return call.arguments[0];
}

constexpr Builtin kTextBuiltins[] = {
    {kGlobal, "escapeHTML", "s", escaped_html},
    {kGlobal, "html", "s", first_argument},
    {kGlobal, "icon", "s", first_argument},
    {Kind::text, "length", kField,
     [](const Invocation& call) {
       return Value::number(static_cast<double>(count_utf16_units(call.self.as_text())));
     }},
    {Kind::text, "contains", "s", text_contains<true>},
    {Kind::text, "containsAll", "S*", text_contains<true>},
    {Kind::text, "containsAny", "S*", text_contains<false>},
    {Kind::text, "startsWith", "s", has_affix<true>},
    {Kind::text, "endsWith", "s", has_affix<false>},
    {Kind::text, "trim", "", trimmed},
    {Kind::text, "lower", "",
     [](const Invocation& call) { return Value::text(to_lower(call.self.as_text())); }},
    {Kind::text, "title", "", titled},
    {Kind::text, "reverse", "", reversed_text},
    {Kind::text, "repeat", "n", repeated},
    {Kind::text, "slice", "nN", text_slice},
    {Kind::text, "replace", "ps", replaced},
    {Kind::text, "split", "pN", split_text},
    {Kind::custom, "matches", "s", regex_matches},
};

}  // namespace

std::span<const Builtin> text_builtins() {
  return kTextBuiltins;
}

}  // namespace vc::query::bases
