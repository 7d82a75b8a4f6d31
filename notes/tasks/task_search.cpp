#include "notes/tasks/task_search.h"

#include <algorithm>
#include <utility>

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
  const std::vector<const Task*> tasks = matching_tasks(note, query);
  if (!visit) return tasks.size();
  for (const Task* task : tasks)
    visit(path.relative(), describe_task(note, *task, query.settings.format));
  return tasks.size();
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

// Each note that has such tasks, and how many.
std::vector<std::pair<const IndexedFile*, std::size_t>> count_tasks(const vault::VaultReader& files,
                                                                    const IndexView& index,
                                                                    std::string_view folder,
                                                                    const TaskQuery& query) {
  std::vector<std::pair<const IndexedFile*, std::size_t>> notes;
  for (const IndexedFile* note : query.tag ? index.with_tag(*query.tag) : index.with_tasks()) {
    if (is_within(note->path, folder)) notes.emplace_back(note, 0);
  }
  parallel_for(notes.size(), kTaskNotesPerJob, [&](std::size_t at, std::size_t /*worker*/) {
    auto& [note, count] = notes[at];
    count = indexed_task_count(*note, query);
    if (query.tag && count > 0) count = visit_indexed_tasks(files, *note, query, nullptr);
  });
  std::erase_if(notes, [](const auto& entry) { return entry.second == 0; });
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

std::vector<const Task*> matching_tasks(const Note& note, const TaskQuery& query) {
  const auto is_the_tag = [&](std::string_view name) {
    return is_within(fold_case(name), fold_case(*query.tag));
  };
  std::vector<const Task*> tasks;
  for (const Task& task : note.tasks()) {
    if (has_status(note.text(task.mark), query) && is_due_within(note.text(task.text), query) &&
        (!query.tag ||
         std::ranges::any_of(describe_task(note, task, query.settings.format).tags, is_the_tag))) {
      tasks.push_back(&task);
    }
  }
  return tasks;
}

std::vector<std::string> notes_with_tasks(const vault::VaultReader& files, const IndexView& index,
                                          std::string_view folder, const TaskQuery& query) {
  std::vector<std::string> paths;
  for (const auto& [note, count] : count_tasks(files, index, folder, query))
    paths.emplace_back(note->path);
  return paths;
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
  TaskPager pager(query, visit);
  std::size_t total = 0;
  for (const auto& [note, count] : count_tasks(files, index, folder, query)) {
    total += count;
    if (!pager.has_next_page() && note->path >= query.after.path) {
      visit_indexed_tasks(files, *note, query, std::ref(pager));
    }
  }
  return pager.page(total);
}

}  // namespace vc::notes
