#include "notes/files/task_search.h"

#include <algorithm>
#include <numeric>

#include "base/parallel.h"
#include "base/text/paths.h"
#include "base/text/unicode.h"
#include "notes/files/note_file.h"
#include "notes/index/view.h"
#include "vault/reader.h"

namespace vc::notes {

namespace {

constexpr std::size_t kTaskNotesPerJob = 32;

bool task_matches(const TaskDetails& task, const TaskQuery& query) {
  if (query.status != TaskStatus::all && task.is_open() != (query.status == TaskStatus::open))
    return false;
  if (query.due_before && !(task.due && *task.due <= *query.due_before)) return false;
  if (query.due_after && !(task.due && *task.due >= *query.due_after)) return false;
  return !query.tag || std::ranges::any_of(task.tags, [&](std::string_view tag) {
    return is_within(fold_case(tag), fold_case(*query.tag));
  });
}

// Returns how many of the note's tasks match.
Result<std::size_t> visit_matching_tasks(const vault::VaultReader& files,
                                         const policy::ReadPath& path, const TaskQuery& query,
                                         const TaskVisitor& visit) {
  VC_TRY(const NoteFile file, NoteFile::read(files, path));
  VC_TRY(const std::string_view text, file.readable_text());
  const Note note = Note::scan(text);
  std::size_t count = 0;
  for (const Task& task : note.tasks()) {
    const TaskDetails details = describe_task(note, task);
    if (!task_matches(details, query)) continue;
    ++count;
    if (visit) visit(path.relative(), details);
  }
  return count;
}

// A note that has gone since the index saw it has no tasks.
std::size_t visit_indexed_tasks(const vault::VaultReader& files, const IndexedFile& note,
                                const TaskQuery& query, const TaskVisitor& visit) {
  const auto path = files.gate().known_for_read(note.path);
  return path ? visit_matching_tasks(files, *path, query, visit).value_or(0) : 0;
}

std::size_t indexed_task_count(const IndexedFile& note, TaskStatus status) {
  return (status == TaskStatus::done ? 0 : note.open_tasks) +
         (status == TaskStatus::open ? 0 : note.done_tasks);
}

// Passes on the tasks that belong on the page.
class TaskPager {
 public:
  TaskPager(const TaskQuery& query, const TaskVisitor& visit) : query_(query), visit_(visit) {}

  void operator()(std::string_view path, const TaskDetails& task) {
    if (path < query_.after.path || (path == query_.after.path && task.line <= query_.after.line))
      return;
    if (++offered_ > query_.limit) return;
    visit_(path, task);
    last_ = {std::string(path), task.line};
  }

  bool has_next_page() const { return offered_ > query_.limit; }
  TaskPage page(std::size_t total) const {
    return {total, has_next_page() ? std::optional(last_) : std::nullopt};
  }

 private:
  const TaskQuery& query_;
  const TaskVisitor& visit_;
  std::size_t offered_ = 0;
  TaskPlace last_;
};

}  // namespace

Result<TaskPage> find_tasks_in_note(const vault::VaultReader& files, const policy::ReadPath& note,
                                    const TaskQuery& query, const TaskVisitor& visit) {
  TaskPager pager(query, visit);
  VC_TRY(const std::size_t total, visit_matching_tasks(files, note, query, std::ref(pager)));
  return pager.page(total);
}

TaskPage find_tasks_in_folder(const vault::VaultReader& files, const IndexView& index,
                              std::string_view folder, const TaskQuery& query,
                              const TaskVisitor& visit) {
  IndexedFiles notes = query.tag ? index.with_tag(*query.tag) : index.with_tasks();
  std::erase_if(notes, [&](const IndexedFile* note) {
    return !is_within(note->path, folder) || indexed_task_count(*note, query.status) == 0;
  });
  const bool must_read = query.tag || query.due_before || query.due_after;
  std::vector<std::size_t> counts(notes.size());
  parallel_for(notes.size(), must_read ? kTaskNotesPerJob : notes.size() + 1,
               [&](std::size_t note, std::size_t /*worker*/) {
                 counts[note] = must_read ? visit_indexed_tasks(files, *notes[note], query, nullptr)
                                          : indexed_task_count(*notes[note], query.status);
               });

  TaskPager pager(query, visit);
  for (std::size_t note = 0; note < notes.size() && !pager.has_next_page(); ++note) {
    if (counts[note] > 0 && notes[note]->path >= query.after.path) {
      visit_indexed_tasks(files, *notes[note], query, std::ref(pager));
    }
  }
  return pager.page(std::reduce(counts.begin(), counts.end()));
}

}  // namespace vc::notes
