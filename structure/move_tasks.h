// Moves tasks, with their children, to the end of another list.
#pragma once

#include <cstddef>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "notes/edit/section.h"
#include "notes/tasks/task_change.h"
#include "structure/rewrite/rewriter.h"

namespace vc::structure {

struct TaskMove {
  std::vector<std::string> sources;  // notes, as the gate spells them
  // Which of a source's tasks go, in their order.
  std::function<Result<std::vector<const notes::Task*>>(const notes::Note&)> choose;
  std::string destination;
  std::optional<notes::Section> section;
  // Stages the destination if it is missing. Called only if there is a task to move.
  std::function<Result<void>()> make_destination;
  notes::TaskSettings settings;
  LocalDate today;
};

struct TaskMoveReport {
  std::size_t moved = 0;  // not counting children, nor tasks that were there already
  RewriteReport links{};
};

// A card that enters a Kanban lane marked complete is ticked, and one that leaves it for another
// lane is reopened.
Result<TaskMoveReport> plan_task_move(const PlanContext& context, const TaskMove& move);

}  // namespace vc::structure
