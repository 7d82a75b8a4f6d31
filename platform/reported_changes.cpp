#include "platform/reported_changes.h"

#include <utility>

#include "base/text/paths.h"
#include "base/text/unicode.h"

namespace vc::platform {
namespace {

std::string folded_path(std::string_view path) {
  return fold_case(to_nfc(path));
}

}  // namespace

ReportedChanges::ReportedChanges(std::string_view root) : folded_root_(folded_path(root)) {}

FolderEvents::WatchId ReportedChanges::watch(std::string_view absolute_path) {
  const std::scoped_lock lock(mutex_);
  const auto [watched, is_new] = watches_[folded_path(absolute_path)].emplace(
      absolute_path, FolderEvents::WatchId{next_watch_});
  if (is_new) paths_.emplace(FolderEvents::WatchId{next_watch_++}, absolute_path);
  return watched->second;
}

void ReportedChanges::unwatch(FolderEvents::WatchId watch) {
  const std::scoped_lock lock(mutex_);
  const auto path = paths_.extract(watch);
  if (!path) return;
  const auto spellings = watches_.find(folded_path(path.mapped()));
  spellings->second.erase(path.mapped());
  if (spellings->second.empty()) watches_.erase(spellings);
}

void ReportedChanges::report(std::string_view absolute_path, bool is_folder) {
  const std::scoped_lock lock(mutex_);
  const std::string folded = folded_path(absolute_path);
  // The system knows the root by another path, so nobody can say what has changed.
  if (!is_within(folded, folded_root_)) is_complete_ = false;
  const auto spellings = watches_.find(std::string(parent_folder(folded)));
  if (spellings == watches_.end()) return;
  const std::string name(file_name(absolute_path));
  Change& change =
      changes_.try_emplace(folded, Change{spellings->second.begin()->second, name}).first->second;
  change.is_folder = change.is_folder || is_folder;
  // After a rename from "a" to "A" both names lead to the file. Only a listing tells which it has.
  if (change.name != name || spellings->second.size() > 1) is_complete_ = false;
}

void ReportedChanges::report_loss() {
  const std::scoped_lock lock(mutex_);
  is_complete_ = false;
}

bool ReportedChanges::take(const FolderEvents::Visit& visit) {
  std::unique_lock lock(mutex_);
  const auto changes = std::exchange(changes_, {});
  const bool is_complete = std::exchange(is_complete_, true);
  lock.unlock();
  for (const auto& [path, change] : changes) visit(change.watch, change.name, change.is_folder);
  return is_complete;
}

}  // namespace vc::platform
