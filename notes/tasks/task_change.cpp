#include "notes/tasks/task_change.h"

#include <fmt/core.h>

#include <algorithm>

#include "notes/parse/characters.h"
#include "notes/tasks/recurrence.h"
#include "notes/tasks/task_list.h"

namespace vc::notes {
namespace {

Result<void> check_task_change(const TaskChange& change) {
  if (change.mark && (count_characters(*change.mark) != 1 ||
                      static_cast<unsigned char>((*change.mark)[0]) < ' ')) {
    return Error(Errc::invalid_arguments, quote(*change.mark) + " cannot be the mark of a task.",
                 R"(Pass one character: "x" for done, " " for open.)");
  }
  if (change.text && (trim(*change.text).empty() ||
                      std::ranges::any_of(trim(*change.text), chars::is_line_break))) {
    return Error(Errc::invalid_arguments, "A task's text is one line that is not empty.",
                 "Pass one task at a time.");
  }
  for (const auto* date : {&change.due, &change.scheduled}) {
    if (*date && !(*date)->empty() && !parse_iso_date(**date)) {
      return Error(Errc::invalid_arguments, quote(**date) + " is not a date.",
                   R"(Write it as YYYY-MM-DD, or pass "" to take the date away.)");
    }
  }
  return {};
}

// Without the plugin, a line keeps the format that it has.
TaskFormat format_to_write(std::string_view text, const TaskSettings& settings) {
  if (settings.enabled) return settings.format;
  const TaskText fields(text, settings.format);
  return fields.places().empty() ? settings.format : fields.places().back().format;
}

std::string reworded(const TaskText& old, std::string_view wording, TaskFormat format) {
  const TaskText given(wording, format);
  std::string text(wording.substr(0, wording.size() - given.block_id().size()));
  for (const TaskFieldPlace& place : old.places()) {
    if (given.places().empty()) text.append(" ").append(place.range.of(old.text()));
  }
  return text.append(given.block_id().empty() ? old.block_id() : given.block_id());
}

void set_task_field(std::string& text, TaskField field, std::string_view value, TaskFormat format) {
  text = TaskText(text, format).with(field, value);
}

// As the caller asked, wherever and however the field was written before.
void replace_task_field(std::string& text, TaskField field, std::string_view value,
                        TaskFormat format) {
  text = TaskText(text, format).without_unread(field);
  set_task_field(text, field, value, format);
}

// The text of the next occurrence, or why there is none.
Result<std::string> next_occurrence(const TaskText& task, std::string_view words,
                                    const TaskSettings& settings, LocalDate today) {
  const auto no_next = [](std::string why) {
    return Error(Errc::invalid_arguments, std::move(why), "");
  };
  const std::optional<Recurrence> rule = Recurrence::parse(words);
  if (!rule) return no_next(fmt::format("the rule {} is not understood", quote(words)));
  const bool drops_scheduled =
      settings.next_drops_scheduled && (task.value(TaskField::due) || task.value(TaskField::start));
  std::vector<TaskField> dated = {TaskField::due, TaskField::scheduled, TaskField::start};
  std::erase_if(dated, [&](TaskField field) {
    return !task.value(field) || (drops_scheduled && field == TaskField::scheduled);
  });

  std::string text(task.text().substr(0, task.text().size() - task.block_id().size()));
  if (!dated.empty()) {
    const std::optional<LocalDate> last = task.date(dated[0]);
    if (!last) return no_next(fmt::format("{} is not a date", *task.value(dated[0])));
    const std::optional<LocalDate> next = rule->after(rule->when_done ? today : *last);
    if (!next) return no_next(fmt::format("no later day fits {}", quote(words)));
    for (const TaskField field : dated) {
      if (const auto date = task.date(field)) {
        set_task_field(text, field, iso_date(*date + (*next - *last)), settings.format);
      }
    }
  }
  if (drops_scheduled) set_task_field(text, TaskField::scheduled, "", settings.format);
  for (const TaskField field :
       {TaskField::id, TaskField::depends_on, TaskField::done, TaskField::cancelled}) {
    set_task_field(text, field, "", settings.format);
  }
  set_task_field(text, TaskField::created, settings.sets_created_date ? iso_date(today) : "",
                 settings.format);
  return text;
}

void follow_status(ChangedTask& changed, StatusType before, const TaskSettings& settings,
                   LocalDate today) {
  const StatusType after = settings.type_of(changed.line.mark);
  if (after == before || !settings.enabled || !settings.tracks(changed.line.text)) return;
  const auto stamp = [&](StatusType type, TaskField field) {
    if (before != type && after != type) return;
    set_task_field(changed.line.text, field, after == type ? iso_date(today) : "", settings.format);
  };
  if (settings.sets_done_date) stamp(StatusType::done, TaskField::done);
  if (settings.sets_cancelled_date) stamp(StatusType::cancelled, TaskField::cancelled);
  if (after != StatusType::done) return;

  const TaskText task(changed.line.text, settings.format);
  if (const auto rule = task.value(TaskField::recurrence)) {
    Result<std::string> next = next_occurrence(task, *rule, settings, today);
    if (!next) {
      changed.notice = fmt::format("The task does not recur, since {}.", next.error().message);
      return;
    }
    changed.next = {settings.mark_after(changed.line.mark), *std::move(next)};
  }
  changed.deleted =
      equals_ignoring_ascii_case(task.value(TaskField::on_completion).value_or(""), "delete");
}

}  // namespace

Result<ChangedTask> change_task(const TaskLine& task, const TaskChange& change,
                                const TaskSettings& settings, LocalDate today) {
  VC_CHECK(check_task_change(change));
  ChangedTask changed{{change.mark.value_or(task.mark), task.text}};
  std::string& text = changed.line.text;
  const TaskFormat format = format_to_write(task.text, settings);
  if (change.text) text = reworded(TaskText(task.text, format), trim(*change.text), format);
  if (change.due) replace_task_field(text, TaskField::due, *change.due, format);
  if (change.scheduled) replace_task_field(text, TaskField::scheduled, *change.scheduled, format);
  if (change.priority) {
    const std::string_view name = kPriorityNames[static_cast<std::size_t>(*change.priority)];
    replace_task_field(text, TaskField::priority, *change.priority == Priority::none ? "" : name,
                       format);
  }
  follow_status(changed, settings.type_of(task.mark), settings, today);
  return changed;
}

Result<ChangedTask> new_task(TaskChange change, const TaskSettings& settings, LocalDate today) {
  VC_CHECK(check_task_change(change));
  TaskLine line{change.mark.value_or(" "), std::string(trim(change.text.value_or("")))};
  const std::string given = line.text;
  if (const Note item = Note::scan(given); !item.tasks().empty()) {
    line = {change.mark.value_or(std::string(item.text(item.tasks()[0].mark))),
            std::string(item.text(item.tasks()[0].text))};
  }
  change.text.reset();
  VC_TRY(ChangedTask added, change_task(line, change, settings, today));
  if (!settings.tracks(added.line.text)) {
    added.notice =
        fmt::format("Tasks queries will not show it, since it lacks the vault's global filter, {}.",
                    quote(settings.global_filter));
  } else if (settings.sets_created_date &&
             !TaskText(added.line.text, settings.format).value(TaskField::created)) {
    set_task_field(added.line.text, TaskField::created, iso_date(today), settings.format);
  }
  return added;
}

std::vector<Splice> write_changed_task(const Note& note, const Task& task, ChangedTask& changed,
                                       const TaskSettings& settings) {
  if (changed.deleted && !changed.next) {
    if (auto splices = remove_item_keeping_children(note, task.item)) return *std::move(splices);
    changed.deleted = false;
    changed.notice = "The task was ticked but not deleted, since it has further lines.";
  }
  const TaskLine& in_place = changed.deleted ? *changed.next : changed.line;
  const bool touches_box = task.text.begin == task.mark.end + 1 && !in_place.text.empty();
  std::vector<Splice> splices = {{task.mark, in_place.mark},
                                 {task.text, (touches_box ? " " : "") + in_place.text}};
  if (changed.deleted || !changed.next) return splices;

  const std::size_t begin = item_line_begin(note, task.item);
  const std::string line = fmt::format("{}{}] {}", note.text({begin, task.mark.begin}),
                                       changed.next->mark, changed.next->text);
  const std::size_t at =
      settings.next_goes_below ? chars::line_end(note.text(), task.mark.begin) : begin;
  const std::string line_break(note.line_break());
  splices.push_back({{at, at}, settings.next_goes_below ? line_break + line : line + line_break});
  return splices;
}

}  // namespace vc::notes
