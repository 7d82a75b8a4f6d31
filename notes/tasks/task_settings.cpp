#include "notes/tasks/task_settings.h"

#include <algorithm>
#include <iterator>

#include "base/json.h"
#include "vault/settings.h"

namespace vc::notes {
namespace {

constexpr std::string_view kTasksPlugin = "obsidian-tasks-plugin";

constexpr std::string_view kDefaultPresets[][2] = {
    {"this_file", "path includes {{query.file.path}}"},
    {"this_folder", "folder includes {{query.file.folder}}"},
    {"this_root", "root includes {{query.file.root}}"},
    {"hide_date_fields",
     "hide due date\nhide scheduled date\nhide start date\nhide created date\nhide done date\n"
     "hide cancelled date"},
    {"hide_non_date_fields",
     "hide id\nhide depends on\nhide recurrence rule\nhide on completion\nhide priority"},
    {"hide_query_elements",
     "hide toolbar\nhide postpone button\nhide edit button\nhide backlinks\nhide task count"},
    {"hide_everything",
     "preset hide_date_fields\npreset hide_non_date_fields\npreset hide_query_elements"}};

std::vector<TaskStatus> saved_statuses(const Json& saved, std::vector<TaskStatus> defaults) {
  if (!saved.is_object()) return defaults;
  std::vector<TaskStatus> statuses;
  for (const std::string_view list : {"coreStatuses", "customStatuses"}) {
    for (const Json& status : array_member(saved, list)) {
      const auto* type = std::ranges::find(kStatusTypeNames, string_member(status, "type"));
      statuses.push_back(
          {std::string(string_member(status, "symbol")), std::string(string_member(status, "name")),
           std::string(string_member(status, "nextStatusSymbol")),
           type == std::end(kStatusTypeNames) ? StatusType::todo
                                              : static_cast<StatusType>(type - kStatusTypeNames)});
    }
  }
  // The two core statuses can be changed but not removed, and the first with a mark counts.
  statuses.insert(statuses.end(), defaults.begin(), defaults.begin() + 2);
  return statuses;
}

}  // namespace

TaskSettings TaskSettings::read(const vault::Settings& settings) {
  const Json saved = settings.plugin(kTasksPlugin);
  TaskSettings read;
  read.enabled =
      saved.is_object() || std::ranges::count(settings.enabled_plugins(), kTasksPlugin) > 0;
  if (string_member(saved, "taskFormat") == "dataview") read.format = TaskFormat::dataview;
  read.statuses = saved_statuses(member(saved, "statusSettings"), std::move(read.statuses));

  read.global_filter = string_member(saved, "globalFilter");
  read.hides_global_filter = bool_member(saved, "removeGlobalFilter");
  read.global_query = string_member(saved, "globalQuery");
  if (const Json& presets = member(saved, "presets"); presets.is_object()) {
    for (auto preset = presets.begin(); preset != presets.end(); ++preset) {
      if (preset->is_string()) read.presets[preset.key()] = preset->get<std::string>();
    }
  } else {
    for (const auto& preset : kDefaultPresets) read.presets.emplace(preset[0], preset[1]);
  }

  read.sets_created_date = bool_member(saved, "setCreatedDate");
  read.sets_done_date = bool_member(saved, "setDoneDate", true);
  read.sets_cancelled_date = bool_member(saved, "setCancelledDate", true);
  read.next_goes_below = bool_member(saved, "recurrenceOnNextLine");
  read.next_drops_scheduled = bool_member(saved, "removeScheduledDateOnRecurrence");

  read.schedules_by_file_name = bool_member(saved, "useFilenameAsScheduledDate");
  read.file_name_format = string_member(saved, "filenameAsScheduledDateFormat");
  for (const Json& folder : array_member(saved, "filenameAsDateFolders")) {
    if (folder.is_string()) read.scheduled_folders.push_back(folder.get<std::string>());
  }
  return read;
}

const TaskStatus& TaskSettings::status_of(std::string_view mark) const {
  static const TaskStatus unknown{"", "Unknown", "x", StatusType::todo};
  const auto status = std::ranges::find(statuses, mark, &TaskStatus::mark);
  return status == statuses.end() ? unknown : *status;
}

StatusType TaskSettings::type_of(std::string_view mark) const {
  const TaskStatus& status = status_of(mark);
  if (!status.mark.empty()) return status.type;
  return mark == "x" || mark == "X" ? StatusType::done
         : mark == "-"              ? StatusType::cancelled
                                    : StatusType::todo;
}

std::string TaskSettings::mark_after(std::string_view mark) const {
  const TaskStatus& next = status_of(status_of(mark).next_mark);
  if (next.type == StatusType::in_progress) return next.mark;
  for (const StatusType wanted : {StatusType::todo, StatusType::in_progress}) {
    const TaskStatus* status = &next;
    for (std::size_t turn = 0; turn < statuses.size() && !status->mark.empty(); ++turn) {
      if (status->type == wanted) return status->mark;
      status = &status_of(status->next_mark);
    }
  }
  return " ";
}

}  // namespace vc::notes
