#include "notes/edit/tasks.h"

#include <fmt/core.h>

#include <algorithm>

#include "base/calendar/calendar.h"
#include "notes/parse/characters.h"

namespace vc::notes {

namespace {

// The Tasks plugin's emoji, then Dataview's field.
std::optional<std::string_view> find_due_date(std::string_view text) {
  constexpr std::string_view kEmojiStyle = "\uFE0F";
  for (const std::string_view label : {"📅", "[due::"}) {
    for (std::size_t at = text.find(label); at != std::string_view::npos;
         at = text.find(label, at + 1)) {
      std::string_view rest = text.substr(at + label.size());
      if (rest.starts_with(kEmojiStyle)) rest.remove_prefix(kEmojiStyle.size());
      const std::string_view date = trim_start(rest).substr(0, kIsoDateSize);
      if (parse_iso_date(date)) return date;
    }
  }
  return std::nullopt;
}

}  // namespace

TaskDetails describe_task(const Note& note, const Task& task) {
  TaskDetails details{.line = note.line_of(task.mark.begin),
                      .text = note.text(task.text),
                      .mark = note.text(task.mark),
                      .due = find_due_date(note.text(task.text))};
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

Result<const Task*> find_task(const Note& note, std::size_t line, std::string_view text) {
  const Task* only = nullptr;
  std::size_t count = 0;
  for (const Task& task : note.tasks()) {
    if (note.text(task.text) != trim(text)) continue;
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

Result<Splice> set_task_mark(const Task& task, std::string_view mark) {
  if (count_characters(mark) != 1 || static_cast<unsigned char>(mark[0]) < ' ') {
    return Error(Errc::invalid_arguments, quote(mark) + " cannot be the mark of a task.",
                 R"(Pass one character: "x" for done, " " for open.)");
  }
  return Splice{task.mark, std::string(mark)};
}

}  // namespace vc::notes
