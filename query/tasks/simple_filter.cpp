#include <fmt/core.h>

#include <algorithm>
#include <iterator>

#include "base/text/strings.h"
#include "base/text/unicode.h"
#include "query/tasks/filter.h"

namespace vc::query::tasks {
namespace {

using Test = Filter::Test;

constexpr std::size_t kLongestTaskRegex = 500;

struct NamedProperty {
  std::string_view name;
  Property property;
};

// Each tests whether the task has the property, or with the second wording that it has not.
constexpr struct {
  std::string_view yes, no;
  Property property;
} kPhrases[] = {{"done", "not done", Property::status},
                {"is recurring", "is not recurring", Property::recurring},
                {"is blocked", "is not blocked", Property::blocked},
                {"is blocking", "is not blocking", Property::blocking},
                {"has id", "no id", Property::id},
                {"has depends on", "no depends on", Property::depends_on},
                {"has tags", "no tags", Property::tags},
                {"has tag", "no tag", Property::tags},
                {"", "exclude sub-items", Property::sub_item}};

constexpr NamedProperty kDateProperties[] = {{"due", Property::due},
                                             {"done", Property::done},
                                             {"scheduled", Property::scheduled},
                                             {"starts", Property::start},
                                             {"start", Property::start},
                                             {"created", Property::created},
                                             {"cancelled", Property::cancelled},
                                             {"happens", Property::happens}};

constexpr NamedProperty kTextProperties[] = {{"description", Property::description},
                                             {"heading", Property::heading},
                                             {"path", Property::path},
                                             {"root", Property::root},
                                             {"folder", Property::folder},
                                             {"filename", Property::filename},
                                             {"tags", Property::tags},
                                             {"tag", Property::tags},
                                             {"id", Property::id},
                                             {"status.name", Property::status_name},
                                             {"recurrence", Property::recurrence}};

std::optional<Filter> phrase_filter(Scanner words) {
  for (const auto& phrase : kPhrases) {
    const bool yes = !phrase.yes.empty() && words.take_all(phrase.yes);
    if (yes || words.take_all(phrase.no)) return Filter{Test::has, phrase.property, !yes};
  }
  for (const auto& [name, property] : kDateProperties) {
    const bool yes = words.take_all(fmt::format("has {} date", name));
    if (yes || words.take_all(fmt::format("no {} date", name)))
      return Filter{Test::has, property, !yes};
    if (words.take_all(fmt::format("{} date is invalid", name)))
      return Filter{Test::invalid_date, property};
  }
  return std::nullopt;
}

Result<Filter> date_filter(Scanner words, Property property, LocalDate today) {
  const bool inclusive = words.take("on or") || words.take("in or");
  const bool before = words.take("before");
  const bool after = !before && words.take("after");
  if (inclusive && !before && !after) return words.expected("a direction", {"before", "after"});
  if (!before && !after && !words.take("on")) words.take("in");
  const std::optional<DateRange> named = parse_date_range(words.rest(), today);
  if (!named) {
    return mistake(
        words.offset(), "Expected a date that exists, or a range of dates.",
        "After before, after, on or in, write for example 2025-03-09, today, next monday, in "
        "two weeks, this week, 2025-W10, or two dates.");
  }
  const std::chrono::days one(1);
  DateRange dates = *named;
  if (before) dates = {LocalDate::min(), inclusive ? named->last : named->first - one};
  if (after) dates = {inclusive ? named->first : named->last + one, LocalDate::max()};
  return Filter{.test = Test::in_dates, .property = property, .dates = dates};
}

Result<Filter> regex_filter(const Scanner& words, Filter filter) {
  const std::string_view literal = words.rest();
  const std::size_t close = literal.rfind('/');
  if (!literal.starts_with('/') || close == 0 ||
      literal.find_first_not_of("dgimsuvy", close + 1) != literal.npos) {
    return mistake(words.offset(), "Expected a regular expression between slashes.",
                   "Write /pattern/, or /pattern/i to ignore case.");
  }
  const std::string_view pattern = literal.substr(1, close - 1);
  if (count_characters(pattern) > kLongestTaskRegex) {
    return mistake(words.offset(), "The regular expression is over 500 characters long.",
                   "Divide it.");
  }
  Result<Regex> regex =
      Regex::compile(to_nfc(pattern), {.ignore_case = contains(literal.substr(close), "i")});
  if (!regex) return mistake(words.offset(), regex.error().message, regex.error().hint);
  filter.test = Test::matches;
  filter.regex = *std::move(regex);
  filter.operand = {words.offset() + 1, words.offset() + close};
  return filter;
}

Result<Filter> text_filter(Scanner words, Property property) {
  Filter filter{.test = Test::includes, .property = property};
  filter.negated = words.take("regex does not match");
  if (filter.negated || words.take("regex matches")) return regex_filter(words, std::move(filter));
  filter.negated = words.take("does not include") || words.take("do not include");
  if (!filter.negated && !words.take("includes") && !words.take("include")) {
    return words.expected("a way to compare text", {"includes", "does not include", "regex matches",
                                                    "regex does not match"});
  }
  if (words.done()) {
    return mistake(words.offset(), "The text to look for is missing.", "Add it, without quotes.");
  }
  filter.text = fold_case(words.rest());
  filter.operand = {words.offset(), words.offset() + words.rest().size()};
  return filter;
}

// `names` are in the order of their ranks.
template <std::size_t count>
Result<Filter> rank_filter(Scanner words, Property property,
                           const std::string_view (&names)[count]) {
  const bool is_priority = property == Property::priority;
  if (!words.take("is") && !is_priority) return words.expected("a comparison", {"is", "is not"});
  const bool negated = words.take("not");
  const bool above = is_priority && words.take("above");
  const bool below = is_priority && !above && words.take("below");
  const auto* name =
      std::ranges::find_if(names, [&](std::string_view each) { return words.take_all(each); });
  if (name == std::end(names)) {
    return words.expected(is_priority ? "a priority" : "a type of status",
                          std::vector<std::string>(std::begin(names), std::end(names)));
  }
  const auto rank = static_cast<int>(name - names);
  return Filter{.test = Test::in_ranks,
                .property = property,
                .negated = negated,
                .first_rank = above ? 0 : rank + (below ? 1 : 0),
                .last_rank = below ? static_cast<int>(count) : rank - (above ? 1 : 0)};
}

Error unknown_instruction(const Scanner& words) {
  std::vector<std::string> known = {
      "priority is", "status.type is", "sort by", "group by",   "limit",
      "hide",        "show",           "preset",  "short mode", "ignore global query"};
  for (const auto& phrase : kPhrases) {
    if (!phrase.yes.empty()) known.emplace_back(phrase.yes);
    known.emplace_back(phrase.no);
  }
  for (const NamedProperty& each : kTextProperties) known.emplace_back(each.name);
  for (const NamedProperty& each : kDateProperties) {
    known.emplace_back(each.name);
    if (each.name == "starts") continue;
    known.push_back(fmt::format("has {} date", each.name));
    known.push_back(fmt::format("no {} date", each.name));
  }
  return words.expected("an instruction", known);
}

}  // namespace

Error needs_javascript(std::size_t offset, std::string_view instead) {
  Error error = mistake(offset, "This needs JavaScript, which is never run.",
                        fmt::format("Use {} instead, or a Dataview TASK query.", instead));
  error.code = Errc::query_unsupported;
  return error;
}

Result<Filter> parse_simple_filter(Scanner words, LocalDate today) {
  if (std::optional<Filter> filter = phrase_filter(words)) return *std::move(filter);
  const std::size_t begin = words.offset();
  if (words.take("filter by function")) {
    return needs_javascript(begin, "the built-in filters, with `regex matches`, AND, OR and NOT,");
  }
  if (words.take("priority")) return rank_filter(words, Property::priority, notes::kPriorityNames);
  if (words.take("status.type"))
    return rank_filter(words, Property::status_type, notes::kStatusTypeNames);
  for (const auto& [name, property] : kDateProperties) {
    if (words.take(name)) return date_filter(words, property, today);
  }
  for (const auto& [name, property] : kTextProperties) {
    if (words.take(name)) return text_filter(words, property);
  }
  return unknown_instruction(words);
}

}  // namespace vc::query::tasks
