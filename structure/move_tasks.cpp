#include "structure/move_tasks.h"

#include "notes/parse/characters.h"
#include "notes/tasks/task_details.h"
#include "notes/tasks/task_list.h"
#include "structure/restructure/carry.h"

namespace vc::structure {
namespace {

struct LeavingTasks {
  policy::WritePath path;
  std::string text;
  std::vector<std::size_t> lines{};  // of the tasks, from 1
};

Result<LeavingTasks> leaving_tasks(vault::Transaction& transaction, const std::string& source,
                                   const TaskMove& move) {
  VC_TRY(const policy::WritePath path, transaction.gate().known_for_write(source));
  VC_TRY(std::string text, read_note_to_carry(transaction, path));
  LeavingTasks leaving{path, std::move(text)};
  const notes::Note note = notes::Note::scan(leaving.text);
  VC_TRY(const std::vector<const notes::Task*> chosen, move.choose(note));
  Range settled;
  if (source == move.destination) {
    VC_TRY(const notes::ListEnd end, notes::ListEnd::find(note, move.section));
    settled = end.scope();
  }
  std::size_t carried_to = 0;
  for (const notes::Task* task : chosen) {
    const notes::ListItem& item = note.list_items()[task->item];
    if (item.marker < carried_to || settled.contains(item.marker)) continue;
    leaving.lines.push_back(note.line_of(task->mark.begin));
    carried_to = item.end;
  }
  return leaving;
}

// Done before they leave, so that a recurring card's next occurrence stays in its lane.
Result<void> tick_cards(LeavingTasks& leaving, bool completes, const TaskMove& move,
                        vault::Transaction& transaction) {
  notes::TaskSettings settings = move.settings;
  settings.next_goes_below = false;
  const notes::Note note = notes::Note::scan(leaving.text);
  std::vector<Splice> splices;
  std::size_t added_lines = 0;
  for (std::size_t& line : leaving.lines) {
    const notes::Task& task = *notes::task_on_line(note, line);
    const bool is_finished = notes::is_finished(settings.type_of(note.text(task.mark)));
    if (completes ? !is_finished : is_finished && notes::in_complete_lane(note, task.mark.begin)) {
      VC_TRY(notes::ChangedTask changed,
             notes::change_task(notes::task_line(note, task), {.mark = is_finished ? " " : "x"},
                                settings, move.today));
      changed.deleted = false;
      added_lines += changed.next ? 1 : 0;
      for (Splice& splice : notes::write_changed_task(note, task, changed, settings))
        splices.push_back(std::move(splice));
    }
    line += added_lines;
  }
  if (splices.empty()) return {};
  leaving.text = spliced(leaving.text, std::move(splices));
  return transaction.write(leaving.path, leaving.text);
}

void add_task_passages(std::vector<Passage>& passages, const LeavingTasks& leaving,
                       const std::string& destination, notes::ListEnd& end) {
  const notes::Note note = notes::Note::scan(leaving.text);
  for (const std::size_t line : leaving.lines) {
    const std::size_t index = notes::task_on_line(note, line)->item;
    const notes::ListItem& item = note.list_items()[index];
    const Range lines{notes::item_line_begin(note, index),
                      notes::chars::next_line(note.text(), item.end)};
    passages.push_back({.source = leaving.path.relative(),
                        .lines = lines,
                        .destination = destination,
                        .adapt = [&end, margin = item.marker - lines.begin](std::string_view text)
                            -> Result<std::string> { return end.fit(text, margin); }});
  }
}

}  // namespace

Result<TaskMoveReport> plan_task_move(const PlanContext& context, const TaskMove& move) {
  vault::Transaction& transaction = context.transaction;
  TaskMoveReport report;
  std::vector<LeavingTasks> sources;
  for (const std::string& source : move.sources) {
    VC_TRY(LeavingTasks leaving, leaving_tasks(transaction, source, move));
    report.moved += leaving.lines.size();
    if (!leaving.lines.empty()) sources.push_back(std::move(leaving));
  }
  if (report.moved == 0) return report;

  VC_CHECK(move.make_destination());
  VC_TRY(const policy::WritePath path, transaction.gate().known_for_write(move.destination));
  VC_TRY(const std::string text, read_note_to_carry(transaction, path));
  const notes::Note destination = notes::Note::scan(text);
  VC_TRY(notes::ListEnd end, notes::ListEnd::find(destination, move.section));
  const bool completes = notes::in_complete_lane(destination, end.scope().begin - 1);
  std::vector<Passage> passages;
  for (LeavingTasks& leaving : sources) {
    if (destination.kanban()) VC_CHECK(tick_cards(leaving, completes, move, transaction));
    add_task_passages(passages, leaving, move.destination, end);
  }
  VC_TRY(report.links,
         carry_text(context, passages,
                    [&](const notes::Note& note, std::string_view lines) -> Result<Splice> {
                      VC_TRY(const notes::ListEnd place, notes::ListEnd::find(note, move.section));
                      return place.insert(lines);
                    }));
  return report;
}

}  // namespace vc::structure
