#include "notes/tasks/task_search.h"

#include <algorithm>
#include <numeric>

#include "base/parallel.h"
#include "base/text/paths.h"
#include "base/text/unicode.h"
#include "notes/files/note_file.h"
#include "notes/index/indexed_lists.h"
#include "vault/reader.h"

namespace vc::notes {

namespace {

constexpr std::size_t kTaskNotesPerJob = 32;
constexpr std::size_t kBytesRoundATask = 100;

bool has_status(std::string_view mark, const TaskQuery& query) {
  return query.status == TaskProgress::all ||
         is_finished(query.settings.type_of(mark)) == (query.status == TaskProgress::done);
}

bool is_due_within(std::string_view text, const TaskQuery& query) {
  if (!query.due_before && !query.due_after) return true;
  const auto due = TaskText(text, query.settings.format).date_anywhere(TaskField::due);
  return due && *due <= query.due_before.value_or(*due) && *due >= query.due_after.value_or(*due);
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
    const TaskDetails details = describe_task(note, task, query.settings.format);
    if (!query.matches(details)) continue;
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

// Of any tag.
std::size_t indexed_task_count(const IndexedFile& note, const TaskQuery& query) {
  return static_cast<std::size_t>(
      std::ranges::count_if(list_items_of(note), [&](const IndexedListItem& item) {
        return item.is_task() && has_status(item.mark, query) &&
               is_due_within(trim_end(item.first_line()), query);
      }));
}

IndexedFiles candidate_notes(const IndexView& index, std::string_view folder,
                             const TaskQuery& query) {
  IndexedFiles notes = query.tag ? index.with_tag(*query.tag) : index.with_tasks();
  std::erase_if(notes, [&](const IndexedFile* note) { return !is_within(note->path, folder); });
  return notes;
}

// Passes on the tasks that belong on the page.
class TaskPager {
 public:
  TaskPager(const TaskQuery& query, const TaskVisitor& visit) : query_(query), visit_(visit) {}

  void operator()(std::string_view path, const TaskDetails& task) {
    if (path < query_.after.path || (path == query_.after.path && task.line <= query_.after.line))
      return;
    has_next_page_ = taken_ == query_.limit || bytes_ > query_.page_bytes;
    if (has_next_page_) return;
    ++taken_;
    bytes_ += kBytesRoundATask + path.size() + task.text.size() + task.heading.value_or("").size();
    visit_(path, task);
    last_ = {std::string(path), task.line};
  }

  bool has_next_page() const { return has_next_page_; }
  TaskPage page(std::size_t total) const {
    return {total, has_next_page() ? std::optional(last_) : std::nullopt};
  }

 private:
  const TaskQuery& query_;
  const TaskVisitor& visit_;
  std::size_t taken_ = 0;
  std::size_t bytes_ = 0;
  bool has_next_page_ = false;
  TaskPlace last_;
};

}  // namespace

bool TaskQuery::matches(const TaskDetails& task) const {
  if (!has_status(task.mark, *this) || !is_due_within(task.text, *this)) return false;
  return !tag || std::ranges::any_of(task.tags, [&](std::string_view name) {
    return is_within(fold_case(name), fold_case(*tag));
  });
}

IndexedFiles notes_with_tasks(const IndexView& index, std::string_view folder,
                              const TaskQuery& query) {
  IndexedFiles notes = candidate_notes(index, folder, query);
  std::erase_if(notes,
                [&](const IndexedFile* note) { return indexed_task_count(*note, query) == 0; });
  return notes;
}

Result<TaskPage> find_tasks_in_note(const vault::VaultReader& files, const policy::ReadPath& note,
                                    const TaskQuery& query, const TaskVisitor& visit) {
  TaskPager pager(query, visit);
  VC_TRY(const std::size_t total, visit_matching_tasks(files, note, query, std::ref(pager)));
  return pager.page(total);
}

TaskPage find_tasks_in_folder(const vault::VaultReader& files, const IndexView& index,
                              std::string_view folder, const TaskQuery& query,
                              const TaskVisitor& visit) {
  const IndexedFiles notes = candidate_notes(index, folder, query);
  std::vector<std::size_t> counts(notes.size());
  parallel_for(notes.size(), kTaskNotesPerJob, [&](std::size_t note, std::size_t /*worker*/) {
    counts[note] = indexed_task_count(*notes[note], query);
    if (query.tag && counts[note] > 0)
      counts[note] = visit_indexed_tasks(files, *notes[note], query, nullptr);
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
