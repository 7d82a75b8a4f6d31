#include "src/tools/notes/manage_tasks.h"

#include <fmt/core.h>

#include <algorithm>

#include "base/text/codec.h"
#include "base/text/paths.h"
#include "base/text/unicode.h"
#include "notes/edit/tags.h"
#include "notes/formats/formats.h"
#include "src/tools/notes/note_tools.h"

namespace vc::tools {
namespace {

constexpr std::string_view kTaskCursorPrefix = "task:";
constexpr std::size_t kLongestTaskPage = 10'000;
constexpr std::size_t kLongestTaskHeading = 1'000;  // since each of its tasks repeats it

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

Result<Reply> manage_tasks(WriteCall& call, const TasksArgs& args) {
  if (args.operation == TaskOperation::add) return add_task(call, args);
  if (args.operation == TaskOperation::move) return move_tasks(call, args);
  if (args.destination || args.section) {
    return Error(Errc::invalid_arguments,
                 R"(`destination` and `section` are for "add" and "move".)", "Leave them out.");
  }
  return args.operation == TaskOperation::list ? list_tasks(call, args) : set_task(call, args);
}

}  // namespace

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

Tool manage_tasks_tool() {
  return define_tool<TasksArgs>({
      .name = "obsidian_manage_tasks",
      .title = "List, tick, add or move tasks",
      .summary =
          "list: the checkbox tasks of a note, folder or the vault; due bounds are inclusive "
          "YYYY-MM-DD. set: change the task at path, line and text (as listed); mark \"x\" "
          "finishes it "
          "as the Tasks plugin would, recurrence included. add: text to the list in path (or "
          "destination) and section. move: that one task, or all that the list filters match, with "
          "children, to destination and section.",
      .access = Access::read_or_write,
      .one_file = true,
      .params = {required("operation", &TasksArgs::operation, "",
                          {{"list", TaskOperation::list},
                           {"set", TaskOperation::set},
                           {"add", TaskOperation::add},
                           {"move", TaskOperation::move}}),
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
                           {"lowest", notes::Priority::lowest}}),
                 optional("destination", &TasksArgs::destination,
                          "A note's path, or a target; made if missing.", target_fields())
                     .or_text(path_target),
                 optional("section", &TasksArgs::section, "Heading, Kanban lane or list block.",
                          section_fields())},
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
                  {"heading", JsonType::string},
                  {"destination", JsonType::string},
                  {"created", JsonType::boolean},
                  {"moved", JsonType::integer},
                  {"linksRewritten", JsonType::integer},
                  {"referencesRewritten", JsonType::integer},
                  {"filesRewritten", JsonType::integer},
                  {"linksBroken", JsonType::integer},
                  {"leftAlone", JsonType::array, JsonType::object},
                  {"rewritten", JsonType::array, JsonType::object}},
      .errors = {Errc::note_missing, Errc::conflict, Errc::section_target_missing,
                 Errc::ambiguous_section, Errc::patch_rejected, Errc::not_utf8,
                 Errc::drawing_protected},
      .write = manage_tasks,
  });
}

}  // namespace vc::tools
