// The operations of manage_tasks that write.
#include <fmt/core.h>

#include "base/json.h"
#include "base/text/strings.h"
#include "base/text/unicode.h"
#include "notes/formats/formats.h"
#include "notes/tasks/task_list.h"
#include "src/tools/notes/from_template.h"
#include "src/tools/notes/manage_tasks.h"
#include "src/tools/notes/note_summary.h"
#include "src/tools/notes/note_tools.h"
#include "src/tools/structure/structure_tools.h"
#include "structure/move_tasks.h"

namespace vc::tools {
namespace {

bool changes_a_task(const TasksArgs& args) {
  return args.mark || args.new_text || args.due || args.scheduled || args.priority;
}

// The task that a write has left on this line.
Json written_task(const policy::ReadPath& path, const notes::Note& note, std::size_t line,
                  const notes::TaskSettings& settings) {
  const notes::Task* task = notes::task_on_line(note, line);
  if (task == nullptr) return {{"path", path.relative()}, {"line", line}};
  return task_to_json(path.relative(), notes::describe_task(note, *task, settings.format));
}

Result<CreatableTarget> note_for_tasks(const Call& call, const Target& target) {
  VC_TRY(CreatableTarget note, target_for_create(call, target));
  if (notes::is_note_path(note.path.relative())) return note;
  return Error(Errc::patch_rejected,
               quote(note.path.relative()) + " is not a Markdown note, so it cannot hold tasks.",
               "Name a note, with its \".md\".")
      .with("path", note.path.relative());
}

// A note that has no template starts with the heading that its tasks are to go under.
Result<std::string> make_note_for_tasks(WriteCall& call, const CreatableTarget& note,
                                        const std::optional<notes::Section>& section) {
  if (note.exists) return "";
  VC_TRY(std::string notice, create_note(call, note, ""));
  VC_TRY(const std::string text, call.files().read(note.path));
  if (text.empty() && section && section->type == notes::SectionType::heading) {
    std::string headings;
    std::string marks = "#";
    for (const std::string_view title : split(section->target, "::")) {
      headings += fmt::format("{} {}\n\n", marks += '#', title);
    }
    VC_CHECK(call.transaction().write(note.path, std::move(headings)));
  }
  return notice;
}

// The note at `path`, or else those in that folder that may have such tasks.
Result<std::vector<std::string>> notes_to_move_from(const Call& call, const TasksArgs& args,
                                                    const notes::TaskQuery& query, bool is_folder) {
  if (!is_folder) {
    VC_TRY(const policy::WritePath note, target_for_write(call, {.path = args.path}));
    return std::vector{note.relative()};
  }
  VC_TRY(const policy::ListPath folder, call.gate().for_list(args.path.value_or("")));
  VC_TRY(const notes::IndexView index, call.index());
  return notes::notes_with_tasks(call.files(), index, folder.relative(), query);
}

}  // namespace

Result<Reply> set_task(WriteCall& call, const TasksArgs& args) {
  if (!args.path || !args.line || !args.text || !changes_a_task(args)) {
    return Error(Errc::invalid_arguments,
                 "The operation \"set\" needs `path`, `line` and `text`, with `mark`, `newText`, "
                 "`due`, `scheduled` or `priority`.",
                 "List the tasks, and pass the first three as listed.");
  }
  VC_TRY(const policy::WritePath path, target_for_write(call, {.path = args.path}));
  const auto settings = notes::TaskSettings::read(call.files().settings());
  const notes::TaskChange change{args.mark, args.new_text, args.due, args.scheduled, args.priority};
  notes::ChangedTask changed;
  std::size_t line = 0;
  std::string before;
  const auto edit = [&](const notes::Note& old) -> Result<std::vector<Splice>> {
    VC_TRY(const notes::Task* task, notes::find_task(old, *args.line, *args.text));
    VC_TRY(changed, notes::change_task(notes::task_line(old, *task), change, settings,
                                       date_of(local_now())));
    line = old.line_of(task->mark.begin);
    before = old.text();
    return notes::write_changed_task(old, *task, changed, settings);
  };
  VC_TRY(const std::string edited, edit_note(call, path, edit));

  const notes::Note note = notes::Note::scan(edited);
  std::size_t next_line = line;
  if (changed.next && !changed.deleted) ++(settings.next_goes_below ? next_line : line);
  Json fields = changed.deleted ? Json{{"path", path.relative()},
                                       {"line", line},
                                       {"text", changed.line.text},
                                       {"mark", changed.line.mark},
                                       {"deleted", true}}
                                : written_task(path, note, line, settings);
  if (changed.next) fields["next"] = written_task(path, note, next_line, settings);
  if (changed.deleted || change.text)
    VC_CHECK(report_broken_links(call, path, before, edited, fields));
  add_notice(fields, changed.notice);
  return Reply(std::move(fields));
}

Result<Reply> add_task(WriteCall& call, const TasksArgs& args) {
  if (!args.text || args.new_text || args.path.has_value() == args.destination.has_value()) {
    return Error(Errc::invalid_arguments,
                 "The operation \"add\" needs `text`, and one of `path` and `destination`.",
                 R"(For today's note, pass "destination":{"type":"periodic","period":"daily"}.)");
  }
  const auto settings = notes::TaskSettings::read(call.files().settings());
  VC_TRY(const notes::ChangedTask added,
         notes::new_task({args.mark, args.text, args.due, args.scheduled, args.priority}, settings,
                         date_of(local_now())));
  VC_TRY(const CreatableTarget target,
         note_for_tasks(call, args.destination.value_or(Target{.path = args.path})));
  VC_CHECK(call.edits(target.path));
  VC_TRY(const std::string notice, make_note_for_tasks(call, target, args.section));
  std::size_t offset = 0;
  const auto edit = [&](const notes::Note& old) -> Result<std::vector<Splice>> {
    VC_TRY(notes::ListEnd end, notes::ListEnd::find(old, args.section));
    const bool ticks = !args.mark && notes::in_complete_lane(old, end.scope().begin - 1);
    const Splice splice = end.insert(
        end.fit(fmt::format("- [{}] {}", ticks ? "x" : added.line.mark, added.line.text), 0));
    offset = splice.range.begin + splice.text.find('[');
    return std::vector{splice};
  };
  VC_TRY(const std::string edited, edit_note(call, target.path, edit));

  const notes::Note note = notes::Note::scan(edited);
  const std::size_t line = note.line_of(offset);
  if (notes::task_on_line(note, line) == nullptr) {
    return Error(Errc::patch_rejected,
                 "A task would not be read as one there, since a code block or comment above it is "
                 "not closed.",
                 "Close it, or name a section above it.")
        .with("path", target.path.relative());
  }
  Json fields = written_task(target.path, note, line, settings);
  fields["created"] = !target.exists;
  add_notice(fields, notice);
  add_notice(fields, added.notice);
  return Reply(std::move(fields));
}

Result<Reply> move_tasks(WriteCall& call, const TasksArgs& args) {
  VC_TRY(const policy::ListPath place, call.gate().for_list(args.path.value_or("")));
  VC_TRY(const auto info, call.files().stat(place));
  const bool is_folder = info && info->is_folder();
  const bool is_one = args.line || args.text;
  if (changes_a_task(args) || (is_one && (!args.line || !args.text || is_folder)) ||
      !(args.path || args.tag || args.due_before || args.due_after) ||
      !(args.destination || (args.section && !is_folder))) {
    return Error(
        Errc::invalid_arguments,
        "The operation \"move\" needs the tasks and their new place, and changes no field.",
        "Pass `path`, `line` and `text` as listed, or some of `path`, `tag`, `dueBefore` and "
        "`dueAfter`; and `destination`, or within one note just `section`.");
  }
  VC_TRY(const notes::TaskQuery query, task_query(call, args));
  VC_TRY(std::vector<std::string> sources, notes_to_move_from(call, args, query, is_folder));
  VC_TRY(const CreatableTarget target,
         note_for_tasks(call, args.destination.value_or(Target{.path = args.path})));
  VC_TRY(const policy::ReadPath hashed,
         call.gate().known_for_read(is_folder ? target.path.relative() : sources[0]));
  VC_CHECK(call.check_hash(hashed));
  call.allow(drawing::DrawingAccess::links);

  std::string notice;
  const structure::TaskMove move{
      .sources = std::move(sources),
      .choose = [&](const notes::Note& note) -> Result<std::vector<const notes::Task*>> {
        if (!is_one) return notes::matching_tasks(note, query);
        VC_TRY(const notes::Task* task, notes::find_task(note, *args.line, *args.text));
        return std::vector{task};
      },
      .destination = target.path.relative(),
      .section = args.section,
      .make_destination = [&]() -> Result<void> {
        VC_TRY(notice, make_note_for_tasks(call, target, args.section));
        return {};
      },
      .settings = query.settings,
      .today = date_of(local_now())};
  VC_TRY(const structure::TaskMoveReport report,
         structure::plan_task_move(plan_context(call), move));
  call.summarise(
      fmt::format("Move {} to {}", counted(report.moved, "task"), quote(move.destination)));
  Json fields = with_rewrites({{"moved", report.moved},
                               {"destination", move.destination},
                               {"created", !target.exists && report.moved > 0},
                               {"linksRewritten", structure::total_places(report.links.rewritten)}},
                              report.links);
  add_notice(fields, notice);
  return Reply(std::move(fields));
}

}  // namespace vc::tools
