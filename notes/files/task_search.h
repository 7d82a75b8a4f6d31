// The tasks of many notes, filtered and in pages, by path and then by line.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>

#include "base/result.h"
#include "notes/edit/tasks.h"
#include "policy/path_gate.h"

namespace vc::vault {
class VaultReader;
}  // namespace vc::vault

namespace vc::notes {

class IndexView;

enum class TaskStatus : std::uint8_t { open, done, all };

// A page starts after a place rather than at a count, so ticking tasks off between pages skips
// none.
struct TaskPlace {
  std::string path;
  std::size_t line = 0;
};

struct TaskQuery {
  TaskStatus status = TaskStatus::open;
  std::optional<std::string> tag;         // on the task's line; finds its children too
  std::optional<std::string> due_before;  // YYYY-MM-DD, inclusive
  std::optional<std::string> due_after;
  TaskPlace after;
  std::size_t limit = 1;
};

struct TaskPage {
  std::size_t total = 0;          // on all pages
  std::optional<TaskPlace> last;  // of this page, if another follows
};

// Called for each task of the page; the details last only for the call.
using TaskVisitor = std::function<void(std::string_view path, const TaskDetails&)>;

Result<TaskPage> find_tasks_in_note(const vault::VaultReader& files, const policy::ReadPath& note,
                                    const TaskQuery& query, const TaskVisitor& visit);

// Reads only notes that the index knows to have such tasks; without a tag or date to test, only
// those on the page.
TaskPage find_tasks_in_folder(const vault::VaultReader& files, const IndexView& index,
                              std::string_view folder, const TaskQuery& query,
                              const TaskVisitor& visit);

}  // namespace vc::notes
