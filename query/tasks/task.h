// A task as a query sees it.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <unordered_set>
#include <vector>

#include "notes/index/indexed_lists.h"
#include "notes/tasks/task_text.h"

namespace vc::query::tasks {

// What a query can ask of a task. The dates come last.
enum class Property : std::uint8_t {
  description,
  heading,
  path,
  root,
  folder,
  filename,
  backlink,
  tags,
  id,
  depends_on,
  status,
  status_name,
  status_type,
  recurring,
  recurrence,
  priority,
  urgency,
  random,
  blocked,
  blocking,
  sub_item,
  created,
  start,
  scheduled,
  due,
  cancelled,
  done,
  happens,
};

struct Task {
  const notes::IndexedFile* file;
  notes::IndexedListItem item;
  notes::TaskText fields;
  const notes::TaskSettings* settings;
  std::optional<LocalDate> implied_date{};  // from its note's name; stands for `scheduled`

  const notes::TaskStatus& status() const { return settings->status_of(item.mark); }
  // Of `happens`, the earliest.
  std::optional<LocalDate> date(Property property) const;
  // Also if it is a day that does not exist.
  bool has_date(Property property) const;
  std::vector<std::string_view> depends_on() const;
  // With their '#', and without the global filter.
  std::vector<std::string> tags() const;
  // Of a property that is one text; empty if the task has none.
  std::string text(Property property) const;
  double urgency(LocalDate today) const;
};

// Among the open tasks of the whole vault.
struct Dependencies {
  std::unordered_set<std::string_view> ids;
  std::unordered_set<std::string_view> awaited;
};

// "a/" for "a/b/c.md", and "a/b/"; both are "/" for a note at the top.
std::string root_of(std::string_view path);
std::string folder_of(std::string_view path);

// Without each time that `word` stands on its own.
std::string without_word(std::string_view text, std::string_view word);

}  // namespace vc::query::tasks
