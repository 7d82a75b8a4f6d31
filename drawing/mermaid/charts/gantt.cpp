// Reads a Gantt chart.

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <set>

#include "base/text/strings.h"
#include "drawing/mermaid/charts/chart_text.h"
#include "drawing/mermaid/charts/charts.h"
#include "drawing/mermaid/charts/gantt_schedule.h"

namespace vc::drawing::mermaid {
namespace {

constexpr const char* kTaskRemedy =
    "Write a task as \"Name : done, id, 2025-01-31, 3d\". Only the end or duration is needed.";

std::optional<TickInterval> tick_interval_of(std::string_view text) {
  constexpr std::int64_t kLargestCount = 1'000'000;
  constexpr Named<TimeUnit> kUnits[] = {{"millisecond", TimeUnit::millisecond},
                                        {"second", TimeUnit::second},
                                        {"minute", TimeUnit::minute},
                                        {"hour", TimeUnit::hour},
                                        {"day", TimeUnit::day},
                                        {"week", TimeUnit::week},
                                        {"month", TimeUnit::month}};
  Cursor cursor(text);
  const std::int64_t count = parse_integer(cursor.take_while(is_digit)).value_or(0);
  for (const auto& [name, unit] : kUnits) {
    if (cursor.rest() == name && count > 0 && count <= kLargestCount) return {{count, unit}};
  }
  return std::nullopt;
}

bool apply_task_tag(GanttTask& task, std::string_view tag) {
  const std::pair<std::string_view, bool*> flags[] = {{"done", &task.is_done},
                                                      {"active", &task.is_active},
                                                      {"crit", &task.is_critical},
                                                      {"milestone", &task.is_milestone},
                                                      {"vert", &task.is_marker}};
  for (const auto& [name, flag] : flags) {
    if (name != tag) continue;
    *flag = true;
    return true;
  }
  return false;
}

// Mermaid ends a task's name at its first colon, and then misreads "Phase 1: Plan : a, 3d". The
// last colon before the first comma is meant, unless it is part of a time.
std::size_t task_name_size(std::string_view line) {
  std::size_t size = line.find(':');
  if (size == std::string_view::npos) return size;
  for (std::size_t at = size + 1; at + 1 < line.size() && line[at] != ',' && line[at] != '%';
       ++at) {
    if (line[at] == ':' && !(is_digit(line[at - 1]) && is_digit(line[at + 1]))) size = at;
  }
  return size;
}

class GanttReader {
 public:
  GanttReader(Cursor cursor, DiagramBuilder& builder) : cursor_(cursor), builder_(builder) {}

  Result<Gantt> read() && {
    for (;;) {
      VC_CHECK(skip_to_chart_statement(cursor_));
      if (cursor_.at_end()) break;
      if (!read_setting()) VC_CHECK(read_task());
      VC_CHECK(check_chart_size(tasks_.size() + gantt_.sections.size()));
    }
    VC_TRY(gantt_.days_off, schedule_tasks(tasks_, calendar_, builder_));
    std::set<std::string> ids;
    for (std::size_t i = 0; i < tasks_.size(); ++i) {
      GanttTask& task = tasks_[i].task;
      task.link = links_[task.id];
      while (!ids.insert(task.id).second) task.id += fmt::format("#{}", i + 1);
      gantt_.sections[sections_of_tasks_[i]].tasks.push_back(std::move(task));
    }
    if (gantt_.axis.format.empty()) {
      const bool names_day = calendar_.date_format.find_first_of("YMDXx") != std::string::npos;
      gantt_.axis.format = names_day ? "%Y-%m-%d" : "%H:%M:%S";
    }
    return std::move(gantt_);
  }

 private:
  std::string_view take_setting() {
    const std::string_view value = take_chart_text(cursor_, "#;");
    take_chart_text(cursor_);
    return trim(value.substr(0, value.find(" %% ")));
  }

  void take_days(std::vector<std::string>& names) {
    const std::string list = replace_all(take_setting(), ",", " ");
    for (const std::string_view name : split_words(list)) names.emplace_back(name);
  }

  bool read_weekday_setting() {
    Cursor ahead = cursor_;
    const bool is_weekend = ahead.skip_keyword("weekend");
    if (!is_weekend && !ahead.skip_keyword("weekday")) return false;
    const std::optional<unsigned> day = weekday_named(ahead.take_line());
    if (!day) return false;
    if (is_weekend) {
      calendar_.weekend_start = *day;
    } else {
      gantt_.axis.first_weekday = static_cast<int>(*day);
    }
    cursor_ = ahead;
    return true;
  }

  bool read_click() {
    Cursor ahead = cursor_;
    if (!ahead.skip_keyword("click")) return false;
    const std::string_view ids = ahead.take_word();
    const std::string_view rest = take_chart_text(ahead);
    if (!rest.starts_with("href") && !rest.starts_with("call")) return false;
    const std::size_t at = std::min(rest.find("\"https://"), rest.find("\"http://"));
    if (at == std::string_view::npos || !contains(rest, "href")) {
      builder_.warn(cursor_, "A click that opens no web address is dropped.");
    } else {
      for (const std::string_view id : split(ids, ",")) {
        links_[std::string(id)] = rest.substr(at + 1, rest.find('"', at + 1) - at - 1);
      }
    }
    cursor_ = ahead;
    return true;
  }

  // Anything but a task.
  bool read_setting() {
    if (cursor_.skip_keyword("title")) {
      builder_.title() = chart_label(take_chart_text(cursor_));
    } else if (cursor_.skip_keyword("section")) {
      gantt_.sections.push_back({chart_label(take_chart_text(cursor_))});
    } else if (cursor_.skip_keyword("dateFormat")) {
      calendar_.date_format = take_setting();
    } else if (cursor_.skip_keyword("axisFormat")) {
      gantt_.axis.format = chart_label(take_setting());
    } else if (cursor_.skip_keyword("tickInterval")) {
      gantt_.axis.interval = tick_interval_of(take_setting());
    } else if (cursor_.skip_keyword("excludes")) {
      take_days(calendar_.excluded);
    } else if (cursor_.skip_keyword("includes")) {
      take_days(calendar_.included);
    } else if (cursor_.skip_keyword("inclusiveEndDates")) {
      calendar_.ends_are_inclusive = true;
    } else if (cursor_.skip_keyword("todayMarker") || cursor_.skip_keyword("topAxis")) {
      take_chart_text(cursor_);
    } else {
      return read_weekday_setting() || read_click();
    }
    return true;
  }

  Result<void> read_task() {
    Cursor line_end = cursor_;
    const std::size_t name_size = task_name_size(take_chart_text(line_end));
    if (name_size == 0) return cursor_.expected("the name of a task", kTaskRemedy);
    if (name_size == std::string_view::npos) {
      return line_end.expected("a colon and the task's dates", kTaskRemedy);
    }
    GanttTask task{.label = chart_label(cursor_.take(name_size))};
    cursor_.skip(":");
    cursor_.skip_spaces();
    const Cursor at = cursor_;
    const std::string_view terms = take_setting();
    std::vector<std::string_view> fields;
    for (const std::string_view field : split(terms.substr(0, terms.find("%%")), ",")) {
      if (!fields.empty() || !apply_task_tag(task, trim(field))) fields.push_back(trim(field));
    }
    if (terms.empty() || fields.empty() || fields.size() > 3) {
      return at.error(
          "After its tags, a task takes an id, a start and an end at most, and an end "
          "at least.",
          kTaskRemedy);
    }
    const std::string_view start = fields.size() > 1 ? fields[fields.size() - 2] : "";
    if (start.empty() && tasks_.empty()) {
      return at.error("The first task has no start.", kTaskRemedy);
    }
    const bool has_id = fields.size() == 3 && !fields[0].empty();
    task.id = has_id ? std::string(fields[0]) : fmt::format("task{}", ++unnamed_);
    if (gantt_.sections.empty()) gantt_.sections.emplace_back();
    sections_of_tasks_.push_back(gantt_.sections.size() - 1);
    tasks_.push_back({std::move(task), at, start, fields.back()});
    return {};
  }

  Cursor cursor_;
  DiagramBuilder& builder_;
  Gantt gantt_;
  WorkCalendar calendar_;
  std::vector<TaskTerms> tasks_;
  std::vector<std::size_t> sections_of_tasks_;
  std::map<std::string, std::string> links_;
  std::size_t unnamed_ = 0;
};

}  // namespace

Result<Gantt> read_gantt(Cursor cursor, DiagramBuilder& builder) {
  return GanttReader(cursor, builder).read();
}

}  // namespace vc::drawing::mermaid
