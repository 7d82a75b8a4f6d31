// The tasks of one note: what they say, and ticking one.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/result.h"
#include "base/text/splice.h"
#include "notes/parse/note.h"

namespace vc::notes {

// The views point into the note's text.
struct TaskDetails {
  std::size_t line = 0;  // from 1
  std::string_view text;
  std::string_view mark;
  std::optional<std::string_view> due;  // YYYY-MM-DD
  std::vector<std::string_view> tags;   // on its line, without '#'
  std::optional<std::string_view> heading;

  bool is_open() const { return mark == " "; }
};

TaskDetails describe_task(const Note& note, const Task& task);

// The task on this line if it has this text; otherwise the only task that has it. Fails with
// conflict.
Result<const Task*> find_task(const Note& note, std::size_t line, std::string_view text);

// Fails with invalid_arguments unless `mark` is one character that fits in a box.
Result<Splice> set_task_mark(const Task& task, std::string_view mark);

}  // namespace vc::notes
