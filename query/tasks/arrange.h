// Sorting, limits and grouping.
#pragma once

#include <string>
#include <vector>

#include "query/tasks/query.h"

namespace vc::query::tasks {

struct PlacedTask {
  const Task* task = nullptr;
  std::vector<std::string> groups{};  // from the outermost
};

// In the order shown. A task stands in each group that it belongs to.
std::vector<PlacedTask> arrange(const std::vector<Task>& tasks, const Query& query, LocalDate today,
                                Budget& budget);

}  // namespace vc::query::tasks
