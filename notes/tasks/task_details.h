// The tasks of one note: what they say, and which one a caller means.
#pragma once

#include <cstddef>
#include <optional>
#include <string_view>
#include <vector>

#include "base/result.h"
#include "notes/parse/note.h"
#include "notes/tasks/task_text.h"

namespace vc::notes {

// The views point into the note's text.
struct TaskDetails {
  std::size_t line = 0;  // from 1
  std::string_view text;
  std::string_view mark;
  TaskText fields;
  std::optional<std::size_t> parent_line{};  // of the list item that it stands under
  std::vector<std::string_view> tags{};      // on its line, without '#'
  std::optional<std::string_view> heading{};
};

TaskDetails describe_task(const Note& note, const Task& task, TaskFormat format);

// Null if there is none.
const Task* task_on_line(const Note& note, std::size_t line);

// The task on this line if it has this text; otherwise the only task that has it. Fails with
// conflict.
Result<const Task*> find_task(const Note& note, std::size_t line, std::string_view text);

}  // namespace vc::notes
