// The fields in a task's text, in the Tasks plugin's two formats: "📅 2025-03-09", "[due:: …]".
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/calendar/calendar.h"
#include "base/text/splice.h"
#include "notes/tasks/task_settings.h"

namespace vc::notes {

// In the order in which the plugin writes them.
enum class TaskField : std::uint8_t {
  id,
  depends_on,
  priority,
  recurrence,
  on_completion,
  created,
  start,
  scheduled,
  due,
  cancelled,
  done,
};

enum class Priority : std::uint8_t { highest, high, medium, none, low, lowest };
inline constexpr std::string_view kPriorityNames[] = {"highest", "high", "medium",
                                                      "none",    "low",  "lowest"};
std::optional<Priority> priority_named(std::string_view name);

struct TaskFieldPlace {
  TaskField field = TaskField::id;
  TaskFormat format = TaskFormat::emoji;
  Range range{};           // all of it
  std::string_view value;  // a priority's is its name
  // The plugin reads backwards from the end, in one format, and stops at the first ordinary word.
  bool is_read = false;
};

// Borrows the text, which is one line without its marker and box.
class TaskText {
 public:
  TaskText(std::string_view text, TaskFormat format);

  std::string_view text() const { return text_; }
  const std::vector<TaskFieldPlace>& places() const { return places_; }
  // " ^id" at the end, or nothing.
  std::string_view block_id() const { return text_.substr(block_id_); }

  // As the plugin reads them. A date that is there may be one that does not exist.
  std::optional<std::string_view> value(TaskField field) const;
  std::optional<LocalDate> date(TaskField field) const;
  // Without the fields and the block id, but with any tags that stand among them.
  std::string description() const;

  // Failing the plugin, as Dataview reads them: anywhere and in either format.
  std::optional<LocalDate> date_anywhere(TaskField field) const;
  Priority priority(bool anywhere = false) const;

  // The text with a new value where the plugin reads it, or without the field if that is empty.
  std::string with(TaskField field, std::string_view new_value) const;
  // The text without the places of this field that the plugin does not read.
  std::string without_unread(TaskField field) const;

 private:
  void mark_read_places();
  std::string without(TaskField field, bool is_read) const;

  std::string_view text_;
  TaskFormat format_;
  std::vector<TaskFieldPlace> places_;
  std::size_t block_id_;
};

// With their '#', by the plugin's rule, which is looser than Obsidian's.
std::vector<std::string_view> task_tags(std::string_view description);

}  // namespace vc::notes
