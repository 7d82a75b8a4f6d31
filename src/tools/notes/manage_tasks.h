// What the operations of manage_tasks share.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "notes/tasks/task_search.h"
#include "src/tools/notes/target.h"

namespace vc::tools {

inline constexpr std::size_t kDefaultTaskPage = 100;

enum class TaskOperation : std::uint8_t { list, set, add, move };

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
  std::optional<Target> destination;
  std::optional<notes::Section> section;
};

Result<notes::TaskQuery> task_query(const Call& call, const TasksArgs& args);
Json task_to_json(std::string_view path, const notes::TaskDetails& task);

Result<Reply> set_task(WriteCall& call, const TasksArgs& args);
Result<Reply> add_task(WriteCall& call, const TasksArgs& args);
Result<Reply> move_tasks(WriteCall& call, const TasksArgs& args);

}  // namespace vc::tools
