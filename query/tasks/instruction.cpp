// The instructions that are no filters.
#include <fmt/core.h>

#include <algorithm>
#include <iterator>

#include "base/text/strings.h"
#include "query/tasks/query.h"

namespace vc::query::tasks {
namespace {

using notes::TaskField;

constexpr std::size_t kMostOrderings = 32;

enum class Use : std::uint8_t { both, sorting, grouping };

constexpr struct {
  std::string_view name;
  Property property;
  Use use = Use::both;
} kOrderings[] = {{"status", Property::status},
                  {"status.name", Property::status_name},
                  {"status.type", Property::status_type},
                  {"due", Property::due},
                  {"done", Property::done},
                  {"scheduled", Property::scheduled},
                  {"start", Property::start},
                  {"starts", Property::start},
                  {"created", Property::created},
                  {"cancelled", Property::cancelled},
                  {"happens", Property::happens},
                  {"priority", Property::priority},
                  {"urgency", Property::urgency},
                  {"recurring", Property::recurring},
                  {"tag", Property::tags},
                  {"tags", Property::tags},
                  {"id", Property::id},
                  {"path", Property::path},
                  {"filename", Property::filename},
                  {"heading", Property::heading},
                  {"description", Property::description, Use::sorting},
                  {"random", Property::random, Use::sorting},
                  {"recurrence", Property::recurrence, Use::grouping},
                  {"root", Property::root, Use::grouping},
                  {"folder", Property::folder, Use::grouping},
                  {"backlink", Property::backlink, Use::grouping}};

// The first are in the order of TaskField. Of the others, only three show in text.
constexpr std::string_view kLayoutElements[] = {"id",
                                                "depends on",
                                                "priority",
                                                "recurrence rule",
                                                "on completion",
                                                "created date",
                                                "start date",
                                                "scheduled date",
                                                "due date",
                                                "cancelled date",
                                                "done date",
                                                "tags",
                                                "tree",
                                                "urgency",
                                                "toolbar",
                                                "edit button",
                                                "postpone button",
                                                "backlink",
                                                "nested backlink",
                                                "task count",
                                                "group count"};

std::optional<std::size_t> take_count(Scanner& words) {
  const std::optional<std::int64_t> count = parse_integer(words.next_word());
  if (!count || *count < 0) return std::nullopt;
  words.take(words.next_word());
  return static_cast<std::size_t>(*count);
}

Result<Ordering> parse_ordering(Scanner words, Use use) {
  const std::size_t begin = words.offset();
  if (words.take("function"))
    return needs_javascript(begin, "a property such as due, priority, path or tags");
  std::vector<std::string> names;
  for (const auto& known : kOrderings) {
    if (known.use != Use::both && known.use != use) continue;
    names.emplace_back(known.name);
    if (!words.take(known.name)) continue;
    Ordering ordering{known.property, words.take("reverse")};
    if (known.property == Property::tags && use == Use::sorting) {
      ordering.tag = std::max<std::size_t>(take_count(words).value_or(1), 1) - 1;
      ordering.reversed = ordering.reversed || words.take("reverse");
    }
    // The plugin reads no further, so people do write `sort by due date`.
    if (!ordering.reversed && known.property >= Property::created) words.take_all("date");
    if (!words.done()) return words.expected("the end of the line", {"reverse"});
    return ordering;
  }
  return words.expected(use == Use::sorting ? "what to sort by" : "what to group by", names);
}

Result<void> add_ordering(std::vector<Ordering>& orderings, const Scanner& words, Use use) {
  if (orderings.size() == kMostOrderings) {
    return limit_error("The query's sorting or grouping", fmt::format("{} levels", kMostOrderings),
                       "Use fewer.");
  }
  VC_TRY(const Ordering ordering, parse_ordering(words, use));
  orderings.push_back(ordering);
  return {};
}

Result<void> set_limit(Query& query, Scanner words) {
  const bool of_groups = words.take("groups");
  words.take("to");
  const std::optional<std::size_t> count = take_count(words);
  if (!words.take("tasks")) words.take("task");
  if (!count || !words.done()) {
    return mistake(words.offset(), "Expected a number of tasks.",
                   "Write `limit 10` or `limit groups 3`.");
  }
  (of_groups ? query.group_limit : query.limit) = count;
  return {};
}

Result<void> set_shown(Layout& layout, Scanner words, bool shown) {
  const auto* element = std::ranges::find_if(kLayoutElements, [&](std::string_view name) {
    return words.take_all(name) || words.take_all(std::string(name) + 's');
  });
  if (element == std::end(kLayoutElements)) {
    return words.expected(
        "what to hide or show",
        std::vector<std::string>(std::begin(kLayoutElements), std::end(kLayoutElements)));
  }
  if (const auto field = static_cast<TaskField>(element - kLayoutElements);
      field <= TaskField::done) {
    layout.hidden_fields.erase(field);
    if (!shown) layout.hidden_fields.insert(field);
  }
  if (*element == "tags") layout.tags = shown;
  if (*element == "tree") layout.tree = shown;
  if (*element == "urgency") layout.urgency = shown;
  return {};
}

Result<void> set_view(Query& query, Scanner words) {
  query.columns.reset();
  if (words.take_all("list")) return {};
  if (!words.take("columns by")) return words.expected("a view", {"list", "columns by"});
  VC_TRY(query.columns, parse_ordering(words, Use::grouping));
  return {};
}

}  // namespace

Result<void> add_instruction(Query& query, std::string_view statement, const FilterSyntax& syntax) {
  Scanner words(statement);
  if (words.take("sort by")) return add_ordering(query.sorting, words, Use::sorting);
  if (words.take("group by")) return add_ordering(query.grouping, words, Use::grouping);
  if (words.take("limit")) return set_limit(query, words);
  if (words.take("hide")) return set_shown(query.layout, words, false);
  if (words.take("show")) return set_shown(query.layout, words, true);
  if (words.take("view")) return set_view(query, words);
  for (const std::string_view harmless :
       {"short mode", "short", "full mode", "full", "explain", "ignore global query"}) {
    if (words.take_all(harmless)) return {};
  }
  VC_TRY(Filter filter, parse_filter(statement, syntax));
  query.filter.parts.push_back(std::move(filter));
  return {};
}

}  // namespace vc::query::tasks
