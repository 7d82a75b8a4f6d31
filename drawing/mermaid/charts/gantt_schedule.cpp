#include "drawing/mermaid/charts/gantt_schedule.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <map>
#include <set>

#include "base/text/strings.h"
#include "base/text/unicode.h"
#include "drawing/mermaid/charts/gantt_dates.h"

namespace vc::drawing::mermaid {
namespace {

using std::chrono::days;

// How many days may be looked at, in all, to step over those that are off.
constexpr std::size_t kMostScheduledDays = 2'000'000;
// In a longer chart a day is too narrow to shade.
constexpr days kLongestShadedSpan{190};

class DaysOff {
 public:
  explicit DaysOff(const WorkCalendar& calendar) {
    const auto enter_date = [&](std::set<LocalDate>& dates, std::string_view text) {
      if (const auto time = read_chart_date(text, calendar.date_format))
        dates.insert(date_of(*time));
      if (const auto date = parse_iso_date(text)) dates.insert(*date);
    };
    for (const std::string& name : calendar.included) enter_date(included_, name);
    for (const std::string& name : calendar.excluded) {
      if (equals_ignoring_ascii_case(name, "weekends")) {
        weekdays_.insert({calendar.weekend_start, (calendar.weekend_start + 1) % 7});
      }
      if (const auto weekday = weekday_named(name)) weekdays_.insert(*weekday);
      enter_date(excluded_, name);
    }
  }

  bool empty() const { return weekdays_.empty() && excluded_.empty(); }
  bool holds(LocalDate day) const {
    return !included_.contains(day) &&
           (excluded_.contains(day) || weekdays_.contains(std::chrono::weekday(day).c_encoding()));
  }

 private:
  std::set<LocalDate> excluded_, included_;
  std::set<unsigned> weekdays_;
};

class Scheduler {
 public:
  Scheduler(std::vector<TaskTerms>& tasks, const WorkCalendar& calendar, DiagramBuilder& builder)
      : tasks_(tasks), calendar_(calendar), builder_(builder), days_off_(calendar) {
    for (std::size_t i = 0; i < tasks.size(); ++i) numbers_[tasks[i].task.id] = i;
    moments_.resize(2 * tasks.size());
  }

  // Depth first, since a task may name a later one, and without recursion, since chains are long.
  Result<void> run() {
    std::vector<bool> is_seen(moments_.size());
    for (std::size_t first = 0; first < moments_.size(); ++first) {
      for (std::vector<std::size_t> stack{first}; !stack.empty();) {
        const std::size_t moment = stack.back();
        if (!is_seen[moment]) {
          is_seen[moment] = true;
          std::ranges::copy_if(needs_of(moment), std::back_inserter(stack),
                               [&](std::size_t need) { return !is_seen[need]; });
          continue;
        }
        stack.pop_back();
        if (moments_[moment]) continue;
        VC_TRY(moments_[moment], moment % 2 == 0 ? start_of(moment / 2) : end_of(moment / 2));
      }
    }
    return {};
  }

  std::vector<LocalDate> shaded_days() const {
    std::vector<LocalDate> shaded;
    if (moments_.empty()) return shaded;
    const auto [first, last] = std::ranges::minmax(moments_);
    if (*last - *first > kLongestShadedSpan) return shaded;
    for (LocalDate day = date_of(*first); day < *last; day += days(1)) {
      if (days_off_.holds(day)) shaded.push_back(day);
    }
    return shaded;
  }

 private:
  // The starts (0) or ends (1) of the tasks that "after a b" or "until a b" names.
  std::vector<std::size_t> named_moments(std::string_view text, std::string_view word,
                                         std::size_t side) const {
    std::vector<std::size_t> moments;
    if (!Cursor(text).skip_keyword(word)) return moments;
    for (const std::string_view id : split_words(text.substr(word.size()))) {
      const auto found = numbers_.find(id);
      if (found != numbers_.end()) moments.push_back((2 * found->second) + side);
    }
    return moments;
  }

  std::vector<std::size_t> needs_of(std::size_t moment) const {
    const TaskTerms& terms = tasks_[moment / 2];
    const bool is_end = moment % 2 == 1;
    std::vector<std::size_t> needs =
        is_end ? named_moments(terms.end, "until", 0) : named_moments(terms.start, "after", 1);
    if (!is_end) std::erase(needs, moment + 1);  // a task cannot follow itself
    if (is_end || terms.start.empty()) needs.push_back(moment - 1);
    return needs;
  }

  std::vector<LocalTime> known(const std::vector<std::size_t>& moments) const {
    std::vector<LocalTime> times;
    for (const std::size_t moment : moments) {
      if (moments_[moment]) times.push_back(*moments_[moment]);
    }
    return times;
  }

  // Where Mermaid takes today, which would give another picture each day.
  LocalTime fallback_start(std::size_t number) const {
    if (number > 0 && moments_[(2 * number) - 1]) return *moments_[(2 * number) - 1];
    if (!first_date_) {
      first_date_ = kUnnamedDay;
      for (const TaskTerms& terms : tasks_) {
        const std::optional<LocalTime> date = read_chart_date(terms.start, calendar_.date_format);
        if (!date) continue;
        first_date_ = date;
        break;
      }
    }
    return *first_date_;
  }

  Result<LocalTime> start_of(std::size_t number) {
    TaskTerms& terms = tasks_[number];
    std::optional<LocalTime> start;
    if (terms.start.empty() || Cursor(terms.start).skip_keyword("after")) {
      const std::vector<LocalTime> ends = known(needs_of(2 * number));
      if (ends.empty()) {
        builder_.warn_of_slip(terms.at,
                              fmt::format("{} names no earlier task.", quote(terms.start)));
      }
      start = ends.empty() ? fallback_start(number) : std::ranges::max(ends);
    }
    if (!start) start = read_chart_date(terms.start, calendar_.date_format);
    if (!start) start = guess_chart_date(terms.start);
    if (!start) {
      return terms.at.error(
          fmt::format("{} is no date in the format {}.", quote(terms.start),
                      quote(calendar_.date_format)),
          "Begin a task with such a date or with \"after id\", or set dateFormat.");
    }
    terms.task.start = *start;
    return *start;
  }

  Result<LocalTime> end_of(std::size_t number) {
    TaskTerms& terms = tasks_[number];
    GanttTask& task = terms.task;
    const LocalTime start = moments_[2 * number].value_or(fallback_start(number));
    const std::vector<LocalTime> limits = known(named_moments(terms.end, "until", 0));
    if (const auto end = after_duration(start, terms.end)) return with_days_off(task, start, *end);
    std::optional<LocalTime> end = read_chart_date(terms.end, calendar_.date_format);
    if (!end && !parse_integer(terms.end)) end = guess_chart_date(terms.end);
    if (end && calendar_.ends_are_inclusive) *end += days(1);
    if (!limits.empty()) end = std::ranges::min(limits);
    if (!end) {
      builder_.warn_of_slip(terms.at,
                            fmt::format("{} is no date and no duration such as 3d, so the task "
                                        "takes no time.",
                                        quote(terms.end)));
    }
    if (end && *end < start)
      builder_.warn_of_slip(terms.at, "This task ends before it starts, so it takes no time.");
    task.end = std::max(start, end.value_or(start));
    return end.value_or(start);
  }

  // Each day off makes a task a day longer. Those at its end delay what follows, but are not drawn.
  Result<LocalTime> with_days_off(GanttTask& task, LocalTime start, LocalTime end) {
    task.end = end;
    bool was_off = false;
    for (LocalTime day = start + days(1); day <= end && !days_off_.empty(); day += days(1)) {
      if (++days_seen_ > kMostScheduledDays) {
        return limit_error("The schedule", counted(kMostScheduledDays, "day"),
                           "Exclude fewer days, or shorten the tasks.");
      }
      if (!was_off) task.end = end;
      was_off = days_off_.holds(date_of(day));
      if (was_off) end += days(1);
    }
    return end;
  }

  std::vector<TaskTerms>& tasks_;
  const WorkCalendar& calendar_;
  DiagramBuilder& builder_;
  DaysOff days_off_;
  std::map<std::string_view, std::size_t> numbers_;
  std::vector<std::optional<LocalTime>> moments_;  // the start and then the end of each task
  mutable std::optional<LocalTime> first_date_;
  std::size_t days_seen_ = 0;
};

}  // namespace

std::optional<unsigned> weekday_named(std::string_view name) {
  constexpr std::array<std::string_view, 7> kNames = {"sunday",   "monday", "tuesday", "wednesday",
                                                      "thursday", "friday", "saturday"};
  for (unsigned day = 0; day < kNames.size(); ++day) {
    if (equals_ignoring_ascii_case(name, kNames[day])) return day;
  }
  return std::nullopt;
}

Result<std::vector<LocalDate>> schedule_tasks(std::vector<TaskTerms>& tasks,
                                              const WorkCalendar& calendar,
                                              DiagramBuilder& builder) {
  Scheduler scheduler(tasks, calendar, builder);
  VC_CHECK(scheduler.run());
  return scheduler.shaded_days();
}

}  // namespace vc::drawing::mermaid
