// Works out when each task of a Gantt chart begins and ends.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "drawing/mermaid/builder.h"
#include "drawing/model/chart.h"

namespace vc::drawing::mermaid {

struct TaskTerms {
  GanttTask task;  // with its id as written
  Cursor at;
  std::string_view start;  // a date or "after a b"; empty to follow the task before
  std::string_view end;    // a date, a duration or "until a b"
};

struct WorkCalendar {
  std::string date_format = "YYYY-MM-DD";
  std::vector<std::string> excluded{}, included{};  // dates, weekdays and "weekends"
  unsigned weekend_start = 6;                       // from 0 for Sunday
  bool ends_are_inclusive = false;
};

// Sets each task's start and end, and gives the days off among them.
Result<std::vector<LocalDate>> schedule_tasks(std::vector<TaskTerms>& tasks,
                                              const WorkCalendar& calendar,
                                              DiagramBuilder& builder);

// From 0 for "sunday".
std::optional<unsigned> weekday_named(std::string_view name);

}  // namespace vc::drawing::mermaid
