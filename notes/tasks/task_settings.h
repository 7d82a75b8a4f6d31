// What the Tasks plugin has saved for a vault, or its defaults.
#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <vector>

namespace vc::vault {
class Settings;
}  // namespace vc::vault

namespace vc::notes {

enum class TaskFormat : std::uint8_t { emoji, dataview };

// In the order in which they sort.
enum class StatusType : std::uint8_t { in_progress, todo, on_hold, done, cancelled, non_task };
inline constexpr std::string_view kStatusTypeNames[] = {"IN_PROGRESS", "TODO",      "ON_HOLD",
                                                        "DONE",        "CANCELLED", "NON_TASK"};

constexpr bool is_finished(StatusType type) {
  return type >= StatusType::done;
}

struct TaskStatus {
  std::string mark;
  std::string name;
  std::string next_mark;
  StatusType type = StatusType::todo;
};

struct TaskSettings {
  static TaskSettings read(const vault::Settings& settings);

  // As the plugin has it: a mark that it does not know is an open task called "Unknown".
  const TaskStatus& status_of(std::string_view mark) const;
  // The same, except that an unknown `x`, `X` or `-` means what it does everywhere else.
  StatusType type_of(std::string_view mark) const;
  // The mark of the occurrence that follows one finished with `mark`.
  std::string mark_after(std::string_view mark) const;
  // Whether the global filter lets the plugin see a task with this text.
  bool tracks(std::string_view text) const { return text.find(global_filter) != text.npos; }

  bool enabled = false;
  TaskFormat format = TaskFormat::emoji;
  std::vector<TaskStatus> statuses = {{" ", "Todo", "x", StatusType::todo},
                                      {"x", "Done", " ", StatusType::done},
                                      {"/", "In Progress", "x", StatusType::in_progress},
                                      {"-", "Cancelled", " ", StatusType::cancelled}};

  std::string global_filter{};
  bool hides_global_filter = false;
  std::string global_query{};
  std::map<std::string, std::string, std::less<>> presets{};

  bool sets_created_date = false;
  bool sets_done_date = true;
  bool sets_cancelled_date = true;
  bool next_goes_below = false;
  bool next_drops_scheduled = false;

  // A task without dates is scheduled for the date in its note's name.
  bool schedules_by_file_name = false;
  std::string file_name_format{};
  std::vector<std::string> scheduled_folders{};  // none stands for all
};

}  // namespace vc::notes
