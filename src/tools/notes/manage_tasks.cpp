#include <fmt/core.h>

#include <algorithm>

#include "base/text/codec.h"
#include "base/text/paths.h"
#include "base/text/unicode.h"
#include "notes/edit/tags.h"
#include "notes/formats/formats.h"
#include "notes/tasks/task_change.h"
#include "notes/tasks/task_search.h"
#include "src/tools/notes/note_tools.h"

namespace vc::tools {
namespace {

constexpr std::string_view kTaskCursorPrefix = "task:";
constexpr std::size_t kLongestTaskPage = 10'000;
constexpr std::size_t kLongestTaskHeading = 1'000;  // since each of its tasks repeats it

constexpr std::size_t kDefaultTaskPage = 100;

enum class TaskOperation : std::uint8_t { list, set };

struct TasksArgs {
  TaskOperation operation = TaskOperation::list;
  std::optional<std::string> path;
  notes::TaskProgress status = notes::TaskProgress::open;
  std::optional<std::string> tag;
  std::optional<std::string> due_before;
  std::optional<std::string> due_after;
  std::size_t limit = kDefaultTaskPage;
  std::string cursor;
  std::optional<std::size_t> line;
  std::optional<std::string> text;
  std::optional<std::string> mark;
  std::optional<std::string> new_text;
  std::optional<std::string> due;
  std::optional<std::string> scheduled;
  std::optional<notes::Priority> priority;
};

std::string make_task_cursor(const notes::TaskPlace& place) {
  return base64url_encode(fmt::format("{}{}:{}", kTaskCursorPrefix, place.line, place.path));
}

Result<notes::TaskPlace> read_task_cursor(std::string_view cursor) {
  if (cursor.empty()) return notes::TaskPlace();
  const std::string text = base64_decode(cursor).value_or("");
  const std::size_t begin = kTaskCursorPrefix.size();
  const std::size_t colon = text.find(':', begin);
  const bool fits = text.starts_with(kTaskCursorPrefix) && colon != std::string::npos;
  const std::int64_t line = fits ? parse_integer(text.substr(begin, colon - begin)).value_or(0) : 0;
  if (line <= 0) {
    return Error(Errc::invalid_arguments, "The cursor does not come from a list of tasks.",
                 "Pass `nextCursor` as it was given, or none for the first page.");
  }
  return notes::TaskPlace{text.substr(colon + 1), static_cast<std::size_t>(line)};
}

Result<std::optional<LocalDate>> due_bound(const std::optional<std::string>& text) {
  const std::optional<LocalDate> date = parse_iso_date(text.value_or(""));
  if (date || !text) return date;
  return Error(Errc::invalid_arguments, quote(*text) + " is not a date.",
               "Write it as YYYY-MM-DD.");
}

Result<notes::TaskQuery> task_query(const Call& call, const TasksArgs& args) {
  notes::TaskQuery query{.settings = notes::TaskSettings::read(call.files().settings()),
                         .status = args.status,
                         .limit = std::min(args.limit, kLongestTaskPage)};
  if (args.limit <= kDefaultTaskPage) query.page_bytes = limits::kReplyCharacters * 4 / 5;
  VC_TRY(query.due_before, due_bound(args.due_before));
  VC_TRY(query.due_after, due_bound(args.due_after));
  if (args.tag) {
    VC_TRY(query.tag, notes::checked_tag_name(*args.tag));
  }
  VC_TRY(query.after, read_task_cursor(args.cursor));
  return query;
}

Json task_to_json(std::string_view path, const notes::TaskDetails& task) {
  Json fields{{"path", path}, {"line", task.line}, {"text", task.text}, {"mark", task.mark}};
  if (const auto due = task.fields.date_anywhere(notes::TaskField::due))
    fields["due"] = iso_date(*due);
  if (const auto scheduled = task.fields.date_anywhere(notes::TaskField::scheduled)) {
    fields["scheduled"] = iso_date(*scheduled);
  }
  if (const notes::Priority priority = task.fields.priority(true);
      priority != notes::Priority::none) {
    fields["priority"] = notes::kPriorityNames[static_cast<std::size_t>(priority)];
  }
  if (task.parent_line) fields["parentLine"] = *task.parent_line;
  fields["tags"] = task.tags;
  if (task.heading) fields["heading"] = first_characters(*task.heading, kLongestTaskHeading);
  return fields;
}

void note_unread_notes(Json& result, const notes::IndexView& index, std::string_view folder) {
  const auto unread =
      std::ranges::count_if(index.unread(), [folder](const notes::IndexedFile* file) {
        return notes::is_note_path(file->path) && is_within(file->path, folder);
      });
  if (unread == 0) return;
  result["notice"] = fmt::format("Skipped as too large or unreadable: {}.",
                                 counted(static_cast<std::size_t>(unread), "note"));
}

Result<Reply> list_tasks(const Call& call, const TasksArgs& args) {
  VC_TRY(const notes::TaskQuery query, task_query(call, args));
  VC_TRY(const policy::ListPath place, call.gate().for_list(args.path.value_or("")));
  VC_TRY(const auto info, call.files().stat(place));
  Json result{{"tasks", Json::array()}};
  const notes::TaskVisitor add = [&](std::string_view path, const notes::TaskDetails& task) {
    result["tasks"].push_back(task_to_json(path, task));
  };
  notes::TaskPage page;
  if (info && info->is_folder()) {
    VC_TRY(const notes::IndexView index, call.index());
    page = notes::find_tasks_in_folder(call.files(), index, place.relative(), query, add);
    note_unread_notes(result, index, place.relative());
  } else {
    VC_TRY(const policy::ReadPath note, target_for_read(call, {.path = args.path}));
    VC_TRY(page, notes::find_tasks_in_note(call.files(), note, query, add));
  }
  result["totalCount"] = page.total;
  if (page.last) result["nextCursor"] = make_task_cursor(*page.last);
  return Reply(std::move(result));
}

// The task that a write has left on this line.
Json written_task(const policy::ReadPath& path, const notes::Note& note, std::size_t line,
                  const notes::TaskSettings& settings) {
  const auto task = std::ranges::lower_bound(note.tasks(), line, {}, [&](const notes::Task& each) {
    return note.line_of(each.mark.begin);
  });
  if (task == note.tasks().end() || note.line_of(task->mark.begin) != line) {
    return {{"path", path.relative()}, {"line", line}};
  }
  return task_to_json(path.relative(), notes::describe_task(note, *task, settings.format));
}

Result<Reply> set_task(WriteCall& call, const TasksArgs& args) {
  const notes::TaskChange change{args.mark, args.new_text, args.due, args.scheduled, args.priority};
  if (!args.path || !args.line || !args.text ||
      !(change.mark || change.text || change.due || change.scheduled || change.priority)) {
    return Error(Errc::invalid_arguments,
                 "The operation \"set\" needs `path`, `line` and `text`, with `mark`, `newText`, "
                 "`due`, `scheduled` or `priority`.",
                 "List the tasks, and pass the first three as listed.");
  }
  VC_TRY(const policy::WritePath path, target_for_write(call, {.path = args.path}));
  const auto settings = notes::TaskSettings::read(call.files().settings());
  notes::ChangedTask changed;
  std::size_t line = 0;
  VC_TRY(const std::string edited,
         edit_note(call, path, [&](const notes::Note& note) -> Result<std::vector<Splice>> {
           VC_TRY(const notes::Task* task, notes::find_task(note, *args.line, *args.text));
           VC_TRY(changed, notes::change_task({std::string(note.text(task->mark)),
                                               std::string(note.text(task->text))},
                                              change, settings, date_of(local_now())));
           line = note.line_of(task->mark.begin);
           return notes::write_changed_task(note, *task, changed, settings);
         }));

  const notes::Note note = notes::Note::scan(edited);
  const bool has_both = changed.next && !changed.deleted;
  Json fields =
      changed.deleted
          ? Json{{"path", path.relative()},
                 {"line", line},
                 {"text", changed.line.text},
                 {"mark", changed.line.mark},
                 {"deleted", true}}
          : written_task(path, note, line + (has_both && !settings.next_goes_below ? 1 : 0),
                         settings);
  if (changed.next) {
    fields["next"] =
        written_task(path, note, line + (has_both && settings.next_goes_below ? 1 : 0), settings);
  }
  if (!changed.notice.empty()) fields["notice"] = changed.notice;
  return Reply(std::move(fields));
}

Result<Reply> manage_tasks(WriteCall& call, const TasksArgs& args) {
  return args.operation == TaskOperation::list ? list_tasks(call, args) : set_task(call, args);
}

}  // namespace

Tool manage_tasks_tool() {
  return define_tool<TasksArgs>({
      .name = "obsidian_manage_tasks",
      .title = "List or tick tasks",
      .summary =
          "list: the checkbox tasks of a note, folder or the vault; due bounds are inclusive "
          "YYYY-MM-DD. set: give the task at path, line and text (as listed) a new mark, "
          "\"x\" done or \" \" open.",
      .access = Access::read_or_write,
      .one_file = true,
      .params = {required("operation", &TasksArgs::operation, "",
                          {{"list", TaskOperation::list}, {"set", TaskOperation::set}}),
                 optional("path", &TasksArgs::path, ""),
                 optional("status", &TasksArgs::status, "",
                          {{"open", notes::TaskProgress::open},
                           {"done", notes::TaskProgress::done},
                           {"all", notes::TaskProgress::all}}),
                 optional("tag", &TasksArgs::tag, ""),
                 optional("dueBefore", &TasksArgs::due_before, ""),
                 optional("dueAfter", &TasksArgs::due_after, ""),
                 optional("limit", &TasksArgs::limit, "").at_least(1),
                 optional("cursor", &TasksArgs::cursor, ""),
                 optional("line", &TasksArgs::line, "").at_least(1),
                 optional("text", &TasksArgs::text, ""), optional("mark", &TasksArgs::mark, ""),
                 optional("newText", &TasksArgs::new_text, ""),
                 optional("due", &TasksArgs::due, "\"\" removes it."),
                 optional("scheduled", &TasksArgs::scheduled, ""),
                 optional("priority", &TasksArgs::priority, "",
                          {{"highest", notes::Priority::highest},
                           {"high", notes::Priority::high},
                           {"medium", notes::Priority::medium},
                           {"none", notes::Priority::none},
                           {"low", notes::Priority::low},
                           {"lowest", notes::Priority::lowest}})},
      .outputs = {{"tasks", JsonType::array, JsonType::object},
                  {"totalCount", JsonType::integer},
                  {"nextCursor", JsonType::string},
                  {"notice", JsonType::string},
                  {"path", JsonType::string},
                  {"line", JsonType::integer},
                  {"text", JsonType::string},
                  {"mark", JsonType::string},
                  {"due", JsonType::string},
                  {"scheduled", JsonType::string},
                  {"priority", JsonType::string},
                  {"parentLine", JsonType::integer},
                  {"next", JsonType::object},
                  {"deleted", JsonType::boolean},
                  {"tags", JsonType::array, JsonType::string},
                  {"heading", JsonType::string}},
      .errors = {Errc::note_missing, Errc::conflict, Errc::not_utf8, Errc::drawing_protected},
      .write = manage_tasks,
  });
}

}  // namespace vc::tools
