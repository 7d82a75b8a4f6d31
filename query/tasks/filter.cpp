#include "query/tasks/filter.h"

#include <algorithm>

#include "base/text/strings.h"
#include "base/text/unicode.h"
#include "query/budget.h"

namespace vc::query::tasks {
namespace {

bool has_property(const Task& task, Property property, const Dependencies& open) {
  if (property >= Property::created) return task.has_date(property);
  const bool finished = notes::is_finished(task.status().type);
  switch (property) {
    case Property::status:
      return finished;
    case Property::tags:
      return !task.tags().empty();
    case Property::depends_on:
      return !task.depends_on().empty();
    case Property::sub_item:
      return task.item.parent.has_value();
    case Property::blocking:
      return !finished && open.awaited.contains(task.text(Property::id));
    case Property::blocked:
      return !finished && std::ranges::any_of(task.depends_on(), [&](std::string_view id) {
        return open.ids.contains(id);
      });
    default:
      return !task.text(property).empty();
  }
}

bool has_date_in(const Task& task, Property property, DateRange range) {
  const auto is_inside = [&](Property each) {
    const std::optional<LocalDate> date = task.date(each);
    return date && range.first <= *date && *date <= range.last;
  };
  if (property == Property::happens) {
    return is_inside(Property::start) || is_inside(Property::scheduled) || is_inside(Property::due);
  }
  // So that `starts before tomorrow` gives all that can be worked on.
  return is_inside(property) || (property == Property::start && !task.has_date(property));
}

bool has_text(const Task& task, const Filter& filter, Budget& budget) {
  const auto fits = [&](const std::string& text) {
    if (!budget.step(1 + (text.size() / 64))) return false;
    if (!filter.regex) return contains(fold_case(text), filter.text);
    Result<bool> found = filter.regex->test(text, budget.regex());
    if (found) return *found;
    budget.stop(std::move(found).error());
    return false;
  };
  if (filter.property == Property::tags) return std::ranges::any_of(task.tags(), fits);
  return fits(task.text(filter.property));
}

bool holds(const Task& task, const Filter& filter, const Dependencies& open, Budget& budget) {
  const auto part_passes = [&](const Filter& part) { return passes(task, part, open, budget); };
  switch (filter.test) {
    case Filter::Test::all:
      return std::ranges::all_of(filter.parts, part_passes);
    case Filter::Test::any:
      return std::ranges::any_of(filter.parts, part_passes);
    case Filter::Test::odd:
      return std::ranges::count_if(filter.parts, part_passes) % 2 == 1;
    case Filter::Test::has:
      return has_property(task, filter.property, open);
    case Filter::Test::invalid_date:
      return task.has_date(filter.property) && !task.date(filter.property);
    case Filter::Test::in_dates:
      return has_date_in(task, filter.property, filter.dates);
    case Filter::Test::in_ranks: {
      const int rank = filter.property == Property::priority
                           ? static_cast<int>(task.fields.priority())
                           : static_cast<int>(task.status().type);
      return filter.first_rank <= rank && rank <= filter.last_rank;
    }
    case Filter::Test::includes:
    case Filter::Test::matches:
      return has_text(task, filter, budget);
    case Filter::Test::unknown:
      break;
  }
  return false;
}

}  // namespace

bool uses_dependencies(const Filter& filter) {
  return filter.property == Property::blocked || filter.property == Property::blocking ||
         std::ranges::any_of(filter.parts, uses_dependencies);
}

bool passes(const Task& task, const Filter& filter, const Dependencies& open, Budget& budget) {
  return budget.step() && holds(task, filter, open, budget) != filter.negated;
}

}  // namespace vc::query::tasks
