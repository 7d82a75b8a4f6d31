#include "notes/tasks/task_details.h"

#include <fmt/core.h>

#include <algorithm>

#include "base/text/strings.h"
#include "base/text/unicode.h"

namespace vc::notes {

TaskDetails describe_task(const Note& note, const Task& task, TaskFormat format) {
  TaskDetails details{.line = note.line_of(task.mark.begin),
                      .text = note.text(task.text),
                      .mark = note.text(task.mark),
                      .fields = TaskText(note.text(task.text), format)};
  if (const auto parent = note.list_items()[task.item].parent) {
    details.parent_line = note.line_of(note.list_items()[*parent].marker);
  }
  const std::span<const Tag> tags = note.inline_tags();
  auto tag = std::ranges::lower_bound(tags, task.text.begin, {},
                                      [](const Tag& each) { return each.range.begin; });
  for (; tag != tags.end() && tag->range.begin < task.text.end; ++tag) {
    details.tags.push_back(tag->name);
  }
  if (const auto heading = note.heading_at(task.mark.begin)) {
    details.heading = note.text(note.headings()[*heading].text);
  }
  return details;
}

const Task* task_on_line(const Note& note, std::size_t line) {
  const auto line_of = [&](const Task& task) { return note.line_of(task.mark.begin); };
  const auto task = std::ranges::lower_bound(note.tasks(), line, {}, line_of);
  return task != note.tasks().end() && line_of(*task) == line ? &*task : nullptr;
}

Result<const Task*> find_task(const Note& note, std::size_t line, std::string_view text) {
  const std::string wanted = to_nfc(trim(text));
  const Task* only = nullptr;
  std::size_t count = 0;
  for (const Task& task : note.tasks()) {
    if (to_nfc(note.text(task.text)) != wanted) continue;
    if (note.line_of(task.mark.begin) == line) return &task;
    only = &task;
    ++count;
  }
  if (count == 1) return only;
  return Error(Errc::conflict,
               fmt::format("Line {} does not hold the task {}, and {}.", line, quote(text),
                           count == 0 ? "no other line does" : "several other lines do"),
               "List the note's tasks again, and pass the line and text exactly as listed.");
}

}  // namespace vc::notes
