// The functions on text.

#include <algorithm>
#include <functional>
#include <limits>
#include <utility>

#include "base/text/strings.h"
#include "base/text/unicode.h"
#include "notes/parse/characters.h"
#include "query/collation.h"
#include "query/dataview/functions/function.h"
#include "query/dataview/values/links.h"
#include "query/dataview/values/text.h"

namespace vc::query::dataview {
namespace {

constexpr double kTextEnd = std::numeric_limits<double>::infinity();

double length_in_units(std::string_view text) {
  return static_cast<double>(count_utf16_units(text));
}

// A pattern that is wrong fails its row, and one that runs away the whole query.
Value regex_failure(const Call& call, const Error& error) {
  if (error.code != Errc::regex_invalid) call.budget().stop(error);
  return Value::error(error.message);
}

Value tested(const Call& call, std::string_view pattern, std::string_view text,
             RegexOptions options = {}) {
  const Result<Regex> regex = call.evaluator.regex(pattern, options);
  const Result<bool> found = regex ? regex->test(text, call.budget().regex()) : regex.error();
  return found ? Value::boolean(*found) : regex_failure(call, found.error());
}

template <bool whole>
Value matches(const Call& call) {
  if (!call.has(0) || !call.has(1)) return Value::boolean(false);
  std::string pattern(call.text(0));
  if (whole && !pattern.starts_with('^') && !pattern.ends_with('$')) pattern = "^" + pattern + "$";
  return tested(call, pattern, call.text(1));
}

Value has_word(const Call& call) {
  return tested(call, Regex::escape(call.text(1)), call.text(0),
                {.ignore_case = true, .whole_word = true});
}

// Visits the matches of the second argument in the first. Gives an error value, or else null.
Value visit_matches(const Call& call,
                    const std::function<bool(const Regex&, const RegexMatch&)>& visit) {
  const Result<Regex> regex = call.evaluator.regex(call.text(1));
  if (!regex) return regex_failure(call, regex.error());
  const Result<void> done = regex->for_each_match(
      call.text(0), call.budget().regex(),
      [&](const RegexMatch& match) { return call.budget().step() && visit(*regex, match); });
  return done ? Value() : regex_failure(call, done.error());
}

Value replaced_by_regex(const Call& call) {
  const std::string_view text = call.text(0);
  // Each "$" may stand for the whole text.
  const double longest =
      static_cast<double>(std::ranges::count(call.text(2), '$')) * static_cast<double>(text.size());
  std::string result;
  std::size_t copied = 0;
  Value failure = visit_matches(call, [&](const Regex& regex, const RegexMatch& match) {
    if (!call.budget().room_for(static_cast<double>(result.size()) + longest)) return false;
    result.append(text, copied, match.range.begin - copied);
    result += regex.expand(call.text(2), text, match);
    copied = match.range.end;
    return true;
  });
  if (failure.is_error()) return failure;
  result.append(text, copied);
  return Value::text(std::move(result));
}

Value split_by_regex(const Call& call) {
  const std::string_view text = call.text(0);
  List parts;
  std::size_t begin = 0;
  bool has_match = false;
  Value failure = visit_matches(call, [&](const Regex&, const RegexMatch& match) {
    has_match = true;
    if (match.range.end == begin || match.range.begin == text.size()) return true;
    parts.push_back(call[0].part(text.substr(begin, match.range.begin - begin)));
    for (const std::optional<Range>& group : match.groups) {
      parts.push_back(call[0].part(group.value_or(Range()).of(text)));
    }
    begin = match.range.end;
    return call.budget().room_for(static_cast<double>(parts.size() * sizeof(Value)));
  });
  if (failure.is_error()) return failure;
  if (!text.empty() || !has_match) parts.push_back(call[0].part(text.substr(begin)));
  if (call.has(2) && call.number(2) >= 0) parts.resize(clamped(call.number(2), parts.size()));
  return Value::list(std::move(parts));
}

Value replaced(const Call& call) {
  const std::string_view text = call.text(0);
  const std::string_view old = call.text(1);
  std::string result;
  std::size_t at = 0;
  while (at < text.size() && call.budget().step() &&
         call.budget().room_for(static_cast<double>(result.size()))) {
    // An empty text is found between each two characters.
    const std::size_t found =
        old.empty() ? at + decode_utf8(text, at).size : notes::chars::find_linear(text, old, at);
    if (found >= text.size()) break;
    result.append(text, at, found - at) += call.text(2);
    at = found + old.size();
  }
  result.append(text, at);
  return Value::text(std::move(result));
}

template <bool on_left>
Value padded(const Call& call) {
  const std::string_view once = call.has(2) ? call.text(2) : " ";
  const double missing = call.number(1) - length_in_units(call.text(0));
  constexpr double kMostBytesInUnit = 3;
  if (!(missing >= 1) || once.empty() || !call.budget().room_for(missing * kMostBytesInUnit)) {
    return call[0];
  }
  const std::u16string units = to_utf16(once);
  std::u16string padding;
  while (static_cast<double>(padding.size()) < missing) padding += units;
  padding.resize(static_cast<std::size_t>(missing));
  std::string text = from_utf16(padding);
  text.insert(on_left ? text.size() : 0, call.text(0));
  return Value::text(std::move(text));
}

Value substring(const Call& call) {
  const double begin = call.number(1);
  const double end = call.has(2) ? call.number(2) : kTextEnd;
  return slice_of_text(call[0], std::min(begin, end), std::max(begin, end));
}

Value truncated(const Call& call) {
  const std::string_view ending = call.has(2) ? call.text(2) : "...";
  const double room = call.number(1) - length_in_units(ending);
  if (length_in_units(call.text(0)) <= room) return call[0];
  return Value::text(std::string(slice_of_text(call[0], 0, room).as_text()).append(ending));
}

Value displayed(const Call& call) {
  const Value& value = call[0];
  if (value.is_null()) return Value::borrowed("");
  if (value.is(Kind::link)) return Value::text(shown_name(value.as_link()));
  if (value.is(Kind::list)) {
    std::string text;
    for (const Value& member : value.as_list()) {
      if (!call.budget().step() || !call.budget().room_for(static_cast<double>(text.size()))) break;
      if (&member != value.as_list().data()) text += ", ";
      text += displayed({call.evaluator, {&member, 1}}).as_text();
    }
    return Value::text(std::move(text));
  }
  // What is left of a wikilink, a link, an HTML tag, and emphasis or code.
  constexpr std::pair<std::string_view, std::string_view> kMarkup[] = {
      {R"(!?\[\[(?:[^\[\]|]*\|)?([^\[\]]*)\]\])", "$1"},
      {R"(!?\[([^\[\]]*)\]\([^()]*\))", "$1"},
      {R"(</?[A-Za-z][^<>]*>)", ""},
      {R"((\*{1,3}|~~|==|`+)(\S(?:.*?\S)??)\1)", "$2"},
      {R"(\b(_{1,3})(\S(?:.*?\S)??)\1\b)", "$2"}};
  Value text = Value::text(to_text(value));
  for (const auto& [pattern, rest] : kMarkup) {
    if (text.is_error()) break;
    const List arguments{text, Value::borrowed(pattern), Value::borrowed(rest)};
    text = replaced_by_regex({call.evaluator, arguments});
  }
  return text;
}

constexpr Function kTextFunctions[] = {
    {"containsword", "tt", has_word, 0b11},
    {"display", "*", displayed},
    {"endswith", "tt",
     [](const Call& call) { return Value::boolean(call.text(0).ends_with(call.text(1))); }, 0b11},
    {"lower", "t", [](const Call& call) { return Value::text(to_lower(call.text(0))); }, 1},
    {"padleft", "tn|tnt", padded<true>, 0b111},
    {"padright", "tn|tnt", padded<false>, 0b111},
    {"regexmatch", "tt|0*|*0", matches<true>, 0b11},
    {"regexreplace", "ttt", replaced_by_regex, 0b111},
    {"regextest", "tt|0*|*0", matches<false>, 0b11},
    {"replace", "ttt", replaced, 0b111},
    {"split", "tt|ttn", split_by_regex},
    {"startswith", "tt",
     [](const Call& call) { return Value::boolean(call.text(0).starts_with(call.text(1))); }, 0b11},
    {"substring", "tn|tnn", substring, 0b111},
    {"truncate", "tn|tnt", truncated, 0b111},
    {"upper", "t", [](const Call& call) { return Value::text(to_upper(call.text(0))); }, 1},
};

}  // namespace

std::span<const Function> text_functions() {
  return kTextFunctions;
}

}  // namespace vc::query::dataview
