// Diagrams whose geometry follows from an order or from dates, and not from a graph.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "base/calendar/calendar.h"
#include "drawing/model/sequence.h"

namespace vc::drawing {

struct GanttTask {
  std::string id{};
  std::string label{};
  std::string link{};
  LocalTime start{};
  LocalTime end{};
  bool is_done = false;
  bool is_active = false;
  bool is_critical = false;
  bool is_milestone = false;
  bool is_marker = false;  // a line through all rows, with no row of its own
};

struct GanttSection {
  std::string label{};
  std::vector<GanttTask> tasks{};
};

enum class TimeUnit : std::uint8_t { millisecond, second, minute, hour, day, week, month, year };

struct TickInterval {
  std::int64_t count = 1;
  TimeUnit unit = TimeUnit::day;
};

struct TimeAxis {
  std::string format{};                    // as strftime takes it
  std::optional<TickInterval> interval{};  // about ten ticks if absent
  int first_weekday = 0;                   // from 0 for Sunday
};

struct Gantt {
  std::vector<GanttSection> sections{};
  TimeAxis axis{};
  std::vector<LocalDate> days_off{};  // in order
};

struct TimelinePeriod {
  std::string label{};
  std::vector<std::string> events{};
};

struct TimelineSection {
  std::string label{};
  std::vector<TimelinePeriod> periods{};
};

struct Timeline {
  std::vector<TimelineSection> sections{};
  bool runs_down = false;
};

struct Chart {
  std::variant<Sequence, Gantt, Timeline> content;
  std::string text{};  // the Mermaid that it was read from

  // What it says as nodes, edges and frames, for a format or a layout that draws only those.
  Graph graph() const;
};

}  // namespace vc::drawing
