// Changing one task, with all that the Tasks plugin does when a person ticks it.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/result.h"
#include "notes/parse/note.h"
#include "notes/tasks/task_text.h"

namespace vc::notes {

struct TaskLine {
  std::string mark;
  std::string text;
};

inline TaskLine task_line(const Note& note, const Task& task) {
  return {std::string(note.text(task.mark)), std::string(note.text(task.text))};
}

// An empty date takes the field away.
struct TaskChange {
  std::optional<std::string> mark{};
  std::optional<std::string> text{};  // the block id stays, and so do the fields unless it has some
  std::optional<std::string> due{};
  std::optional<std::string> scheduled{};
  std::optional<Priority> priority{};
};

struct ChangedTask {
  TaskLine line;
  bool deleted = false;            // by its `🏁 delete`
  std::optional<TaskLine> next{};  // the next occurrence
  std::string notice{};
};

// Fails with invalid_arguments.
Result<ChangedTask> change_task(const TaskLine& task, const TaskChange& change,
                                const TaskSettings& settings, LocalDate today);

// `change.text` may start with a list marker and a box. Fails with invalid_arguments.
Result<ChangedTask> new_task(TaskChange change, const TaskSettings& settings, LocalDate today);

// The children of a deleted task pass to its next occurrence, or else move up a level. One that has
// further lines of its own is kept, and `changed` then says so.
std::vector<Splice> write_changed_task(const Note& note, const Task& task, ChangedTask& changed,
                                       const TaskSettings& settings);

}  // namespace vc::notes
