#include "vault/watch/file_table.h"

#include <algorithm>
#include <array>
#include <chrono>

#include "base/hash.h"
#include "base/limits.h"
#include "base/text/paths.h"
#include "vault/watch/file_versions.h"

namespace vc::vault {
namespace {

bool is_listed(const std::vector<FolderEntry>& entries, const std::string& name, FileKind kind) {
  const auto found = std::ranges::lower_bound(entries, name, {}, &FolderEntry::name);
  return found != entries.end() && found->name == name && found->kind == kind;
}

}  // namespace

FileTable::FileTable(const VaultRoot& root, std::unique_ptr<FolderEvents> events,
                     std::size_t few_files, Report report)
    : root_(root),
      events_(std::move(events)),
      few_files_(few_files),
      report_(std::move(report)),
      heard_all_until_ns_(root.disk().now_ns()) {
  scan("");
}

std::vector<std::string> FileTable::files() const {
  std::vector<std::string> paths;
  for (const auto& [path, folder] : folders_) {
    for (const auto& file : folder.files) paths.push_back(join_path(path, file.first));
  }
  return paths;
}

std::vector<std::string> FileTable::folders() const {
  std::vector<std::string> paths;
  paths.reserve(folders_.size());
  for (const auto& folder : folders_) paths.push_back(folder.first);
  return paths;
}

std::vector<std::string> FileTable::silent_folders() const {
  constexpr std::size_t kFolderInFiles = 8;  // by the time that a look takes
  std::vector<std::string> paths;
  std::size_t files = 0;
  for (const auto& [path, folder] : folders_) {
    files += kFolderInFiles + folder.files.size();
    if (files > few_files_) return {};
    if (!folder.has_sent_event) paths.push_back(path);
  }
  return paths;
}

void FileTable::collect_events() {
  if (!events_) return;
  const std::int64_t now = root_.disk().now_ns();
  const bool is_complete =
      events_->read([&](FolderEvents::WatchId watch, std::string_view name, bool is_folder) {
        const auto folder = watched_.find(watch);
        if (folder == watched_.end()) return;
        folders_.at(folder->second).has_sent_event = true;
        unheard_.erase(folder->second);
        if (!name.starts_with('.')) touched_[join_path(folder->second, name)] |= is_folder;
      });
  lost_events_ = lost_events_ || !is_complete;
  if (lost_events_) {
    unheard_.clear();
  } else {
    heard_all_until_ns_ = now;
  }
}

void FileTable::refresh() {
  constexpr std::chrono::nanoseconds kLatestEvent = std::chrono::seconds(2);
  const std::int64_t now = root_.disk().now_ns();
  collect_events();
  apply_events();
  for (const auto& [path, seen_ns] : unheard_) {
    is_deaf_ = is_deaf_ || now - seen_ns > kLatestEvent.count();
  }
  for (const std::string& path : silent_folders()) expected_.insert(path);
  for (const std::string& path : std::exchange(expected_, {})) {
    const auto folder = folders_.find(path);
    if (folder != folders_.end() && !folder->second.has_sent_event) audit(path);
  }
  sweep();
}

void FileTable::audit(const std::string& folder) {
  if (!events_ || doubts_events()) return;
  collect_events();
  apply_events();
  if (lost_events_ || !folders_.contains(folder) || unwatched_.contains(folder)) return;
  scan(folder);
  collect_events();  // of a save that came in between
}

void FileTable::expect_event_in(std::string_view folder) {
  // A new folder is news in the one above.
  while (!folder.empty() && !folders_.contains(std::string(folder))) folder = parent_folder(folder);
  expected_.emplace(folder);
}

void FileTable::sweep() {
  const std::int64_t now = root_.disk().now_ns();
  const std::vector<std::string> doubtful = lost_events_ || doubts_events()
                                                ? folders()
                                                : std::vector(unwatched_.begin(), unwatched_.end());
  for (const std::string& path : doubtful) {
    if (folders_.contains(path)) scan(path);
  }
  if (std::exchange(lost_events_, false)) heard_all_until_ns_ = now;
}

void FileTable::apply_events() {
  const auto touched = std::exchange(touched_, {});
  // A moved folder keeps its watch, so its old name must go before its new one comes.
  for (const auto& [path, as_folder] : touched) {
    if (as_folder) drop_folder(path);
  }
  for (const auto& name : touched) update_name(name.first);
}

void FileTable::update_name(const std::string& path) {
  const auto parent = folders_.find(std::string(parent_folder(path)));
  if (parent == folders_.end()) return;
  const std::string name(file_name(path));
  const auto found = root_.info(path);
  if (!found.error && found.value.is_file()) {
    drop_folder(path);
    const Stamp stamp{.version = version_hash(found.value)};
    const bool is_new = parent->second.files.insert_or_assign(name, stamp).second;
    report_(path, is_new ? FileEvent::added : FileEvent::modified);
    return;
  }
  if (parent->second.files.erase(name) > 0) report_(path, FileEvent::removed);
  if (!found.error && found.value.is_folder() && !folders_.contains(path)) scan(path);
}

void FileTable::scan(const std::string& top) {
  for (std::vector<std::string> ahead = {top}; !ahead.empty();) {
    const std::string path = std::move(ahead.back());
    ahead.pop_back();
    scan_one(path, ahead);
  }
}

void FileTable::scan_one(const std::string& path, std::vector<std::string>& ahead) {
  scan_began_ns_ = root_.disk().now_ns();
  const bool was_swept = unwatched_.contains(path);
  // The watch comes before the listing, so that nothing falls between them.
  Folder& folder = watch_folder(path);
  const bool is_first_look = folder.first_listed_ns == 0;
  if (is_first_look) folder.first_listed_ns = scan_began_ns_;
  auto opened = root_.open(path, OpenMode::folder);
  const auto handle = std::make_shared<const Handle>(std::move(opened.value));
  auto [entries, error] = !opened.error
                              ? root_.disk().list(*handle)
                              : SystemResult<std::vector<FolderEntry>>{.error = opened.error};
  if (error) unwatched_.insert(path);  // so that it is tried again
  // A passing fault says nothing of what the folder holds.
  constexpr std::array kLasting = {failure::missing, failure::not_folder, failure::is_link,
                                   failure::denied, failure::not_permitted};
  if (error && std::ranges::find(kLasting, error) == kLasting.end()) return;

  std::erase_if(entries, [](const FolderEntry& entry) { return entry.name.starts_with('.'); });
  std::ranges::sort(entries, {}, &FolderEntry::name);
  bool has_news = forget_unlisted(path, folder, entries);
  for (FolderEntry& entry : entries) {
    std::string below = join_path(path, entry.name);
    if (entry.kind == FileKind::folder) {
      // A watch follows its folder, and only the parent's would tell us of a rename.
      const auto known = folders_.find(below);
      has_news = has_news || known == folders_.end();
      if (known == folders_.end() || (was_swept && known->second.watch)) {
        ahead.push_back(std::move(below));
      }
    } else if (entry.kind != FileKind::file) {
      continue;
    } else if (is_first_look && folder.watch && ++files_found_ > few_files_) {
      folder.files.emplace_hint(folder.files.end(), std::move(entry.name), Stamp{});
      report_(below, FileEvent::added);
    } else if (scan_file(below, folder, {handle, std::move(entry.name)}, was_swept)) {
      has_news = true;
    }
  }
  const bool was_listening = !is_first_look && !was_swept && folder.watch && !lost_events_;
  if (has_news && was_listening && !error && !is_deaf_) unheard_.emplace(path, scan_began_ns_);
}

bool FileTable::forget_unlisted(const std::string& path, Folder& folder,
                                const std::vector<FolderEntry>& entries) {
  const std::size_t names = folder.files.size() + folder.folders.size();
  std::erase_if(folder.files, [&](const auto& file) {
    if (is_listed(entries, file.first, FileKind::file)) return false;
    report_(join_path(path, file.first), FileEvent::removed);
    return true;
  });
  for (const std::string& name : std::set(folder.folders)) {
    if (!is_listed(entries, name, FileKind::folder)) drop_folder(join_path(path, name));
  }
  return folder.files.size() + folder.folders.size() < names;
}

bool FileTable::scan_file(const std::string& path, Folder& folder, const Place& place,
                          bool was_swept) {
  const auto [file, is_new] = folder.files.try_emplace(place.name);
  const FileInfo info = root_.disk().info_at(place).value;
  const Stamp earlier = file->second;
  const Stamp stamp = folder.watch && !doubts_events() && earlier.content == 0
                          ? Stamp{.version = version_hash(info)}
                          : stamp_of(path, info, earlier);
  file->second = stamp;
  if (!may_change_unseen(info, scan_began_ns_)) file->second.content = 0;
  if (is_new) {
    report_(path, FileEvent::added);
    return true;
  }

  // A time in the future shows only that some clock is wrong.
  const bool is_newer =
      info.changed_ns > folder.first_listed_ns && info.changed_ns < scan_began_ns_;
  const bool has_changed = earlier.version == 0
                               ? is_newer
                               : stamp.version != earlier.version ||
                                     (earlier.content != 0 && stamp.content != earlier.content);
  const bool may_have_changed =
      earlier.relies_on_events &&
      (was_swept || (lost_events_ && may_change_unseen(info, heard_all_until_ns_)) ||
       (earlier.version == 0 && may_change_unseen(info, folder.first_listed_ns)));
  if (has_changed || may_have_changed) report_(path, FileEvent::modified);
  return has_changed && info.links == 1;  // a write under another name is told in that folder
}

FileTable::Stamp FileTable::stamp_of(const std::string& path, const FileInfo& info,
                                     const Stamp& earlier) const {
  Stamp stamp{.version = version_hash(info), .relies_on_events = false};
  if (earlier.content != 0 || may_change_unseen(info, scan_began_ns_)) {
    std::string bytes;
    root_.read(path, bytes, limits::kNoteBytes);
    stamp.content = stable_hash(bytes) | 1;
  }
  return stamp;
}

FileTable::Folder& FileTable::watch_folder(const std::string& path) {
  const auto watch = events_ ? events_->watch(join_path(root_.real_root(), path)) : std::nullopt;
  if (!path.empty()) {
    const auto known = folders_.find(path);
    if (known != folders_.end() && known->second.watch && known->second.watch != watch) {
      // The new watch may be one that a folder beneath has, and must outlive that entry.
      if (watch) release_watch(*watch);
      drop_folder(path);
    }
    folders_.at(std::string(parent_folder(path))).folders.emplace(file_name(path));
  }
  Folder& folder = folders_[path];
  if (watch) release_watch(*watch);
  if (folder.watch) release_watch(*folder.watch);
  folder.watch = watch;
  if (watch) {
    watched_.emplace(*watch, path);
    unwatched_.erase(path);
  } else {
    unwatched_.insert(path);
  }
  return folder;
}

void FileTable::release_watch(FolderEvents::WatchId watch) {
  const auto owner = watched_.extract(watch);
  if (!owner) return;
  folders_.at(owner.mapped()).watch.reset();
  unwatched_.insert(owner.mapped());
}

void FileTable::drop_folder(const std::string& top) {
  if (!folders_.contains(top)) return;
  folders_.at(std::string(parent_folder(top))).folders.erase(std::string(file_name(top)));
  for (std::vector<std::string> ahead = {top}; !ahead.empty();) {
    const auto dropped = folders_.extract(ahead.back());
    ahead.pop_back();
    const std::string& path = dropped.key();
    const Folder& folder = dropped.mapped();
    for (const auto& file : folder.files) report_(join_path(path, file.first), FileEvent::removed);
    for (const std::string& name : folder.folders) ahead.push_back(join_path(path, name));
    unwatched_.erase(path);
    unheard_.erase(path);
    if (folder.watch) {
      events_->unwatch(*folder.watch);
      watched_.erase(*folder.watch);
    }
  }
}

}  // namespace vc::vault
