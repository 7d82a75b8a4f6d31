#include "query/tasks/task.h"

#include <fmt/core.h>

#include <algorithm>

#include "base/text/paths.h"
#include "base/text/strings.h"
#include "base/text/unicode.h"
#include "notes/index/indexed_file.h"
#include "notes/tasks/recurrence.h"

namespace vc::query::tasks {
namespace {

using notes::TaskField;

TaskField date_field(Property property) {
  return static_cast<TaskField>(static_cast<int>(property) - static_cast<int>(Property::created) +
                                static_cast<int>(TaskField::created));
}

}  // namespace

std::optional<LocalDate> Task::date(Property property) const {
  if (property == Property::scheduled && implied_date) return implied_date;
  if (property != Property::happens) return fields.date(date_field(property));
  std::optional<LocalDate> earliest;
  for (const Property each : {Property::start, Property::scheduled, Property::due}) {
    const std::optional<LocalDate> day = date(each);
    if (day && (!earliest || *day < *earliest)) earliest = day;
  }
  return earliest;
}

bool Task::has_date(Property property) const {
  return (property != Property::happens && fields.value(date_field(property))) || date(property);
}

std::vector<std::string_view> Task::depends_on() const {
  const auto list = fields.value(TaskField::depends_on);
  if (!list) return {};
  std::vector<std::string_view> ids = split(*list, ",");
  for (std::string_view& id : ids) id = trim(id);
  return ids;
}

std::vector<std::string> Task::tags() const {
  std::vector<std::string> found;
  if (!contains(fields.text(), "#")) return found;
  const std::string description = fields.description();
  for (const std::string_view tag : notes::task_tags(description)) {
    if (tag != settings->global_filter) found.push_back(to_nfc(tag));
  }
  return found;
}

std::string Task::text(Property property) const {
  switch (property) {
    case Property::description:
      return to_nfc(without_word(fields.description(), settings->global_filter));
    case Property::heading:
      return to_nfc(item.heading);
    case Property::path:
      return to_nfc(file->path);
    case Property::root:
      return root_of(file->path);
    case Property::folder:
      return folder_of(file->path);
    case Property::filename:
      return to_nfc(file_name(file->path));
    case Property::backlink:
      if (item.heading.empty()) return to_nfc(fmt::format("[[{}]]", base_name(file->path)));
      return to_nfc(fmt::format("[[{0}#{1}|{0} > {1}]]", base_name(file->path), item.heading));
    case Property::id:
      return std::string(fields.value(TaskField::id).value_or(""));
    case Property::status_name:
      return status().name;
    case Property::recurring:
    case Property::recurrence: {
      const auto words = fields.value(TaskField::recurrence);
      const auto rule = words ? notes::Recurrence::parse(*words) : std::nullopt;
      return rule ? rule->text() : "";
    }
    default:
      return "";
  }
}

double Task::urgency(LocalDate today) const {
  constexpr double kByPriority[] = {9.0, 6.0, 3.9, 1.95, 0.0, -1.8};
  double score = kByPriority[static_cast<std::size_t>(fields.priority())];
  if (const auto due = date(Property::due)) {
    // From 2.4 a fortnight ahead, evenly up to 12 a week late.
    const double days_late = std::clamp(static_cast<double>((today - *due).count()), -14.0, 7.0);
    score += 2.4 + ((days_late + 14) * 9.6 / 21);
  }
  if (const auto scheduled = date(Property::scheduled); scheduled && *scheduled <= today)
    score += 5;
  if (const auto start = date(Property::start); start && *start > today) score -= 3;
  return score;
}

std::string root_of(std::string_view path) {
  return folder_of(path.substr(0, path.find('/') + 1));
}

std::string folder_of(std::string_view path) {
  return to_nfc(parent_folder(path)) + '/';
}

std::string without_word(std::string_view text, std::string_view word) {
  std::string kept;
  std::size_t copied = 0;
  for (std::size_t at = word.empty() ? text.npos : text.find(word); at != text.npos;
       at = text.find(word, at + word.size())) {
    const std::size_t end = at + word.size();
    if ((at > 0 && text[at - 1] != ' ') || (end < text.size() && text[end] != ' ')) continue;
    kept += trim_end(text.substr(copied, at - copied));
    copied = end;
  }
  return std::string(trim(kept.append(text.substr(copied))));
}

}  // namespace vc::query::tasks
