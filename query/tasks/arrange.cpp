#include "query/tasks/arrange.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <limits>
#include <span>
#include <unordered_map>

#include "base/calendar/moment_format.h"
#include "base/hash.h"
#include "base/text/paths.h"
#include "base/text/strings.h"
#include "notes/parse/note.h"
#include "query/budget.h"
#include "query/collation.h"

namespace vc::query::tasks {
namespace {

// Orders by the number, and then by the text as a person would.
struct OrderKey {
  double number = 0;
  std::string text{};
};

bool comes_before(const OrderKey& a, const OrderKey& b) {
  if (a.number != b.number) return a.number < b.number;
  const int order = a.text == b.text ? 0 : compare_by_locale(a.text, b.text, Digits::as_numbers);
  return order != 0 ? order < 0 : a.text < b.text;
}

// Dates that do not exist come first, and missing ones last.
double date_number(const Task& task, Property property) {
  if (const auto date = task.date(property))
    return static_cast<double>(date->time_since_epoch().count());
  return (task.has_date(property) ? -1 : 1) * std::numeric_limits<double>::infinity();
}

// As it shows: without emphasis, and with each link's label.
std::string visible_text(const std::string& description) {
  std::vector<Splice> labels;
  for (const notes::Link& link : notes::scan_inline_links(description)) {
    if (!labels.empty() && link.range.begin < labels.back().range.end) continue;
    std::string_view label = link.range.of(description);
    label = label.substr(0, label.find(']'))
                .substr(std::min(label.find_first_not_of("!["), label.find(']')));
    labels.push_back({link.range, std::string(label.substr(label.find('|') + 1))});
  }
  std::string text = replace_all(spliced(description, std::move(labels)), "==", "");
  std::erase_if(text, [](char c) { return c == '*' || c == '_'; });
  return text;
}

OrderKey sort_key(const Task& task, const Ordering& by, LocalDate today) {
  if (by.property >= Property::created) return {date_number(task, by.property)};
  switch (by.property) {
    case Property::status:
      return {notes::is_finished(task.status().type) ? 1.0 : 0.0};
    case Property::status_type:
      return {static_cast<double>(task.status().type)};
    case Property::priority:
      return {static_cast<double>(task.fields.priority())};
    case Property::urgency:
      return {-std::round(task.urgency(today) * 1e6)};
    case Property::recurring:
      return {task.text(by.property).empty() ? 1.0 : 0.0};
    case Property::description:
      return {0, visible_text(task.text(by.property))};
    case Property::random:
      return {0, sha256_hex(iso_date(today) + task.text(Property::description))};
    case Property::tags: {
      std::vector<std::string> tags = task.tags();
      if (by.tag < tags.size()) return {0, std::move(tags[by.tag])};
      return {tags.empty() ? 2.0 : 1.0};
    }
    default:
      return {0, task.text(by.property)};
  }
}

OrderKey date_group(const Task& task, Property property) {
  constexpr std::string_view kNames[] = {"created",   "start", "scheduled", "due",
                                         "cancelled", "done",  "happens"};
  static const MomentFormat format("YYYY-MM-DD dddd");
  const std::optional<LocalDate> date = task.date(property);
  return {
      date_number(task, property),
      date ? format.write(*date)
           : fmt::format("{} {} date", task.has_date(property) ? "Invalid" : "No",
                         kNames[static_cast<int>(property) - static_cast<int>(Property::created)])};
}

OrderKey group_key(const Task& task, Property property, LocalDate today) {
  constexpr std::string_view kPriorities[] = {"Highest", "High", "Medium",
                                              "Normal",  "Low",  "Lowest"};
  if (property >= Property::created) return date_group(task, property);
  const auto type = static_cast<std::size_t>(task.status().type);
  const auto priority = static_cast<std::size_t>(task.fields.priority());
  std::string text = task.text(property);
  switch (property) {
    case Property::status:
      return {0, notes::is_finished(task.status().type) ? "Done" : "Todo"};
    case Property::status_type:
      return {static_cast<double>(type), std::string(notes::kStatusTypeNames[type])};
    case Property::priority:
      return {static_cast<double>(priority), fmt::format("{} priority", kPriorities[priority])};
    case Property::urgency: {
      const double hundredths = std::round(task.urgency(today) * 100);
      return {-hundredths, fmt::format("{:.2f}", hundredths / 100)};
    }
    case Property::recurring:
      return {0, text.empty() ? "Not Recurring" : "Recurring"};
    case Property::recurrence:
      return {0, text.empty() ? "None" : text};
    case Property::heading:
      return {0, text.empty() ? "(No heading)" : text};
    case Property::path:
      return {0, std::string(without_extension(text))};
    case Property::filename:
      return {0, fmt::format("[[{}]]", without_extension(text))};
    default:
      return {0, std::move(text)};
  }
}

std::vector<OrderKey> group_keys(const Task& task, Property property, LocalDate today) {
  if (property != Property::tags) return {group_key(task, property, today)};
  std::vector<std::string> tags = task.tags();
  std::ranges::sort(tags);
  tags.erase(std::unique(tags.begin(), tags.end()), tags.end());
  if (tags.empty()) tags.emplace_back("(No tags)");
  std::vector<OrderKey> keys;
  keys.reserve(tags.size());
  for (std::string& tag : tags) keys.push_back({0, std::move(tag)});
  return keys;
}

// Sorts by the first ordering, and then each run of equals by the next. So a key is worked out only
// for the tasks that need it, and most never have their paths compared.
void sort_tasks(std::span<const Task*> tasks, std::span<const Ordering> orderings, LocalDate today,
                Budget& budget) {
  if (tasks.size() < 2 || orderings.empty() || !budget.step(tasks.size())) return;
  std::vector<std::pair<OrderKey, const Task*>> keyed;
  keyed.reserve(tasks.size());
  for (const Task* task : tasks) keyed.emplace_back(sort_key(*task, orderings[0], today), task);
  const auto is_before = [reversed = orderings[0].reversed](const auto& a, const auto& b) {
    return reversed ? comes_before(b.first, a.first) : comes_before(a.first, b.first);
  };
  if (!std::ranges::is_sorted(keyed, is_before)) std::ranges::stable_sort(keyed, is_before);
  for (std::size_t begin = 0, at = 0; at < tasks.size(); ++at) {
    tasks[at] = keyed[at].second;
    const OrderKey& key = keyed[at].first;
    if (at + 1 < tasks.size() && keyed[at + 1].first.number == key.number &&
        keyed[at + 1].first.text == key.text) {
      continue;
    }
    sort_tasks(tasks.subspan(begin, at + 1 - begin), orderings.subspan(1), today, budget);
    begin = at + 1;
  }
}

struct Grouper {
  std::vector<Ordering> levels;
  std::optional<std::size_t> group_limit;
  LocalDate today;
  Budget& budget;
  std::vector<std::string> names{};
  std::vector<PlacedTask> placed{};

  void place(std::vector<const Task*> tasks) {
    if (names.size() == levels.size()) {
      if (!levels.empty() && group_limit && *group_limit < tasks.size()) tasks.resize(*group_limit);
      if (!budget.allows_rows(placed.size() +
                              (tasks.size() * std::max<std::size_t>(names.size(), 1))))
        return;
      for (const Task* task : tasks) placed.push_back({task, names});
      return;
    }
    const Ordering level = levels[names.size()];
    std::vector<std::pair<OrderKey, std::vector<const Task*>>> groups;
    std::unordered_map<std::string, std::size_t> by_name;
    for (const Task* task : tasks) {
      for (OrderKey& key : group_keys(*task, level.property, today)) {
        if (!budget.step()) return;
        const auto [known, is_new] = by_name.try_emplace(key.text, groups.size());
        if (is_new) groups.emplace_back(std::move(key), std::vector<const Task*>());
        groups[known->second].second.push_back(task);
      }
    }
    std::ranges::sort(groups,
                      [](const auto& a, const auto& b) { return comes_before(a.first, b.first); });
    if (level.reversed) std::ranges::reverse(groups);
    for (auto& [key, members] : groups) {
      names.push_back(std::move(key.text));
      place(std::move(members));
      names.pop_back();
    }
  }
};

}  // namespace

std::vector<PlacedTask> arrange(const std::vector<Task>& tasks, const Query& query, LocalDate today,
                                Budget& budget) {
  std::vector<const Task*> sorted;
  sorted.reserve(tasks.size());
  for (const Task& task : tasks) sorted.push_back(&task);
  std::vector<Ordering> sorting = query.sorting;
  for (const Property last : {Property::status_type, Property::urgency, Property::due,
                              Property::priority, Property::path}) {
    sorting.push_back({last});
  }
  sort_tasks(sorted, sorting, today, budget);
  sorted.resize(std::min(sorted.size(), query.limit.value_or(sorted.size())));

  Grouper grouper{query.grouping, query.group_limit, today, budget};
  if (query.columns) grouper.levels.insert(grouper.levels.begin(), *query.columns);
  grouper.place(std::move(sorted));
  return std::move(grouper.placed);
}

}  // namespace vc::query::tasks
