#include "vault/journal/history.h"

#include <fmt/format.h>

#include <algorithm>
#include <ranges>
#include <unordered_map>
#include <unordered_set>

#include "base/text/paths.h"
#include "base/text/unicode.h"
#include "vault/staging/effect.h"

namespace vc::vault {
namespace {

Error change_missing_error(std::string_view id) {
  return Error(Errc::change_missing, fmt::format("The journal has no change {}.", quote(id)),
               "List the history for the ids that it has. Old changes expire.")
      .with("changeId", std::string(id));
}

template <class Test>
bool any_path(const RecordSummary& summary, Test test) {
  return std::ranges::any_of(summary.files, [&](const ChangedFile& file) {
    return test(file.path) || (!file.moved_from.empty() && test(file.moved_from));
  });
}

// Give it every change, newest first. What has since been moved out of sight takes its past along.
class Visibility {
 public:
  explicit Visibility(const policy::PathGate& gate) : gate_(gate) {}

  bool admits(const RecordSummary& summary) {
    const auto is_hidden = [&](const std::string& path) {
      return !gate_.can_read(path) || former_names_.contains(path);
    };
    if (!any_path(summary, is_hidden)) return true;
    for (const ChangedFile& file : summary.files) {
      if (file.action == FileAction::moved && is_hidden(file.path)) {
        former_names_.insert(file.moved_from);
      }
      // Before that, the name was another file's.
      if (file.action == FileAction::created && summary.undoes.empty())
        former_names_.erase(file.path);
    }
    return false;
  }

 private:
  const policy::PathGate& gate_;
  std::unordered_set<std::string> former_names_;
};

// A file that `change` moved and that has since left the place, which another may have taken.
// `later` holds the moves and deletions of the later changes, newest first.
std::optional<std::string> find_departed(const RecordSummary& change,
                                         const std::vector<std::vector<ChangedFile>>& later) {
  using Places = std::unordered_map<std::string, std::string>;  // now, and after `change`
  Places present;
  for (const ChangedFile& file : change.files) {
    if (file.action == FileAction::moved) present.emplace(file.path, file.path);
  }
  for (const std::vector<ChangedFile>& files : std::views::reverse(later)) {
    Places arrived;
    for (const ChangedFile& file : files) {
      const bool moved = file.action == FileAction::moved;
      const auto found = present.extract(moved ? file.moved_from : file.path);
      if (found && moved) arrived[file.path] = found.mapped();
    }
    present.merge(arrived);
  }
  for (const ChangedFile& file : change.files) {
    const auto found = present.find(file.path);
    const bool stayed = found != present.end() && found->second == file.path;
    if (file.action == FileAction::moved && !file.is_folder && !stayed) return file.path;
  }
  return std::nullopt;
}

// Calls `visit(summary, undone_by)`, newest first, until it returns false. A change counts as
// undone while a later one takes it back and is not undone itself.
template <class Visit>
Result<void> visit_changes(const Journal& journal, Visit visit) {
  VC_TRY(const auto ids, journal.ids());
  std::unordered_map<std::string, std::string> undone_by;
  for (const std::string& id : ids) {
    VC_TRY(auto summary, journal.summary(id));
    if (!summary) continue;
    const auto undo = undone_by.extract(id);
    if (!undo && !summary->undoes.empty()) undone_by.emplace(summary->undoes, id);
    if (!visit(*summary, undo ? undo.mapped() : std::string())) break;
  }
  return {};
}

std::string record_diff(const Record& record) {
  std::unordered_map<std::string_view, const Edit*> edits;
  for (const Edit& edit : record.edits) edits.emplace(edit.path, &edit);
  std::unordered_map<std::string_view, std::string_view> created;
  std::unordered_map<std::string_view, std::string_view> discarded;
  for (const Step& step : record.steps) {
    if (step.kind == StepKind::create) created.emplace(step.to, step.content);
    if (step.kind == StepKind::discard) discarded.emplace(step.from, step.content);
  }
  std::string diff;
  for (const ChangedFile& file : record.summary.files) {
    if (file.action == FileAction::created) {
      diff += file_diff(file, {}, created[file.path]);
    } else if (file.action == FileAction::deleted) {
      diff += file_diff(file, discarded[file.path], {});
    } else if (const Edit* edit = edits[file.moved_from.empty() ? file.path : file.moved_from]) {
      diff += file_diff(file, edit->before, edit->after);
    } else {
      diff += file_diff(file, {}, {});
    }
  }
  return diff;
}

}  // namespace

Result<std::vector<HistoryEntry>> read_history(const Journal& journal, const policy::PathGate& gate,
                                               const HistoryQuery& query) {
  std::string scope;
  if (query.path) {
    VC_TRY(const auto path, gate.for_list(*query.path));
    scope = policy::name_key(path.relative());
  }
  const auto is_in_scope = [&](const std::string& path) {
    return is_within(policy::name_key(path), scope);
  };

  std::vector<HistoryEntry> entries;
  Visibility visibility(gate);
  VC_CHECK(visit_changes(journal, [&](RecordSummary& summary, const std::string& undone_by) {
    const bool is_visible = visibility.admits(summary);
    if (query.change_id && summary.id != *query.change_id) return summary.id > *query.change_id;
    if (entries.size() < query.limit && is_visible &&
        (scope.empty() || any_path(summary, is_in_scope))) {
      entries.push_back({.change_id = summary.id,
                         .time_ms = change_time_us(summary.id) / 1000,
                         .label = std::move(summary.label),
                         .files = std::move(summary.files),
                         .undone = !undone_by.empty(),
                         .undoable = summary.undoable});
    }
    return !query.change_id && entries.size() < query.limit;
  }));
  if (query.change_id) {
    VC_TRY(const auto record, journal.record(*query.change_id));
    if (entries.empty() || !record) return change_missing_error(*query.change_id);
    entries.front().diff = record_diff(*record);
  }
  return entries;
}

Result<Record> find_undoable(const Journal& journal, const policy::PathGate& gate,
                             std::string_view id) {
  VC_TRY(auto record, journal.record(id));
  if (!record) return change_missing_error(id);
  Visibility visibility(gate);
  bool is_visible = false;
  std::string undo;
  std::vector<std::vector<ChangedFile>> later;
  VC_CHECK(visit_changes(journal, [&](RecordSummary& summary, const std::string& undone_by) {
    is_visible = visibility.admits(summary);
    undo = undone_by;
    if (summary.id <= id) return false;
    if (!undone_by.empty() || summary.undoes >= id) return true;  // such pairs cancel out
    std::erase_if(summary.files, [](const ChangedFile& file) {
      return file.action != FileAction::moved && file.action != FileAction::deleted;
    });
    if (!summary.files.empty()) later.push_back(std::move(summary.files));
    return true;
  }));
  if (!is_visible) return change_missing_error(id);
  for (const ChangedFile& file : record->summary.files) {
    VC_CHECK(gate.known_for_write(file.path));
    if (!file.moved_from.empty()) VC_CHECK(gate.known_for_write(file.moved_from));
  }
  if (!record->summary.undoable) {
    return Error(Errc::change_missing,
                 fmt::format("The change {} cannot be undone: one of its files was deleted "
                             "permanently, and no copy of it is kept.",
                             id),
                 "Restore the file from a backup of your own.")
        .with("changeId", std::string(id));
  }
  if (!undo.empty()) {
    return Error(Errc::conflict, fmt::format("The change {} is undone already.", id),
                 fmt::format("To bring it back, undo {}.", undo))
        .with("changeId", std::string(id));
  }
  if (const auto path = find_departed(record->summary, later)) {
    return Error(Errc::conflict,
                 fmt::format("Nothing was undone, because what it moved to {} has since been moved "
                             "or deleted.",
                             quote(*path)),
                 "Undo the later changes to it first.")
        .with("path", *path)
        .with("files", std::vector{*path});
  }
  return std::move(*record);
}

}  // namespace vc::vault
