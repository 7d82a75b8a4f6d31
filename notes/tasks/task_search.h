// The tasks of many notes, filtered and in pages, by path and then by line.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/result.h"
#include "notes/index/view.h"
#include "notes/tasks/task_details.h"
#include "policy/path_gate.h"

namespace vc::vault {
class VaultReader;
}  // namespace vc::vault

namespace vc::notes {

enum class TaskProgress : std::uint8_t { open, done, all };

// A page starts after a place rather than at a count, so ticking tasks off between pages skips
// none.
struct TaskPlace {
  std::string path;
  std::size_t line = 0;
};

struct TaskQuery {
  TaskSettings settings;
  TaskProgress status = TaskProgress::open;
  std::optional<std::string> tag{};       // on the task's line; finds its children too
  std::optional<LocalDate> due_before{};  // inclusive
  std::optional<LocalDate> due_after{};
  TaskPlace after{};
  std::size_t limit = 1;
  std::size_t page_bytes = std::string::npos;  // a page ends once its texts have about this many
};

struct TaskPage {
  std::size_t total = 0;          // on all pages
  std::optional<TaskPlace> last;  // of this page, if another follows
};

// Called for each task of the page; the details last only for the call.
using TaskVisitor = std::function<void(std::string_view path, const TaskDetails&)>;

Result<TaskPage> find_tasks_in_note(const vault::VaultReader& files, const policy::ReadPath& note,
                                    const TaskQuery& query, const TaskVisitor& visit);

std::vector<const Task*> matching_tasks(const Note& note, const TaskQuery& query);

// The paths of the notes in a folder that have such a task.
std::vector<std::string> notes_with_tasks(const vault::VaultReader& files, const IndexView& index,
                                          std::string_view folder, const TaskQuery& query);

// Without a tag to test, this reads only the notes on the page.
TaskPage find_tasks_in_folder(const vault::VaultReader& files, const IndexView& index,
                              std::string_view folder, const TaskQuery& query,
                              const TaskVisitor& visit);

}  // namespace vc::notes
