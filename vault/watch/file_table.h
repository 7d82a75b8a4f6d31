#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <unordered_map>
#include <vector>

#include "platform/folder_events.h"
#include "vault/disk/root.h"
#include "vault/watcher.h"

namespace vc::vault {

using platform::FolderEvents;

// The names of the vault's files, kept up to date: by events in the folders that have a watch, and
// by comparing `stat` results in those that have none. One thread at a time.
class FileTable {
 public:
  using Report = std::function<void(const std::string& path, FileEvent event)>;

  // Walks the vault. Without `events`, every folder is swept.
  FileTable(const VaultRoot& root, std::unique_ptr<FolderEvents> events, Report report);

  // Only empties the system's queue, so that it does not overflow.
  void collect_events();
  // Reports everything that changed before this call.
  void refresh();

  std::vector<std::string> files() const;  // folder by folder
  bool has_collected_events() const { return !touched_.empty() || lost_events_; }
  bool needs_sweeps() const { return !unwatched_.empty(); }
  // Sleeps until there may be events, or the bell rings. Any thread may, at any time.
  void wait(const platform::Bell& bell, platform::Timeout timeout) const {
    events_ ? events_->wait(bell, timeout) : bell.wait(timeout);
  }

 private:
  // Both are hashes, and 0 if not taken. A watched folder takes none, and so needs no `stat`.
  struct Stamp {
    std::uint64_t version = 0;
    std::uint64_t content = 0;  // only while the file's times are too recent to go by
  };
  struct Folder {
    std::optional<FolderEvents::WatchId> watch{};

    std::map<std::string, Stamp> files{};
    std::set<std::string> folders{};
  };

  void apply_events();
  void update_name(const std::string& path);
  // Compares a folder with the disk, and then each new one beneath it. Adds it if it is new.
  void scan(const std::string& top);
  void scan_one(const std::string& path, std::vector<std::string>& ahead);
  void scan_file(const std::string& path, Folder& folder, const Place& place, bool was_swept);
  Stamp stamp_of(const std::string& path, const FileInfo& info, const Stamp& earlier) const;
  // Gives the folder's entry, which is a fresh one if another folder now has its name.
  Folder& watch_folder(const std::string& path);
  // Takes a watch from the entry that has it: the folder may have moved without our hearing yet.
  void release_watch(FolderEvents::WatchId watch);
  void drop_folder(const std::string& top);

  const VaultRoot& root_;
  std::unique_ptr<FolderEvents> events_;
  Report report_;
  std::map<std::string, Folder> folders_;
  std::unordered_map<FolderEvents::WatchId, std::string> watched_;
  std::set<std::string> unwatched_;
  std::map<std::string, bool> touched_;  // path, and whether it was as a folder
  bool lost_events_ = false;
  std::int64_t heard_all_until_ns_ = 0;
  std::int64_t scan_began_ns_ = 0;
};

}  // namespace vc::vault
