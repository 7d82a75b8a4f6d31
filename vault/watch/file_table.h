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
// by comparing `stat` results in those that have none. A watch may be accepted and then say
// nothing, so watched folders are audited too: after a change of which no event told, all are
// swept. One thread at a time.
class FileTable {
 public:
  using Report = std::function<void(const std::string& path, FileEvent event)>;

  // Walks the vault. Without `events`, every folder is swept. In a vault of up to `few_files`, each
  // refresh audits the folders that have yet to send an event.
  FileTable(const VaultRoot& root, std::unique_ptr<FolderEvents> events, std::size_t few_files,
            Report report);

  // Only empties the system's queue, so that it does not overflow.
  void collect_events();
  // Reports everything that changed before this call.
  void refresh();

  // Compares a watched folder with the disk, and reports what its events have not.
  void audit(const std::string& folder);
  // Has the next refresh audit the folder, unless it has sent an event by then.
  void expect_event_in(std::string_view folder);

  std::vector<std::string> files() const;  // folder by folder
  std::vector<std::string> folders() const;
  bool has_collected_events() const { return !touched_.empty() || lost_events_; }
  bool needs_sweeps() const { return !unwatched_.empty() || doubts_events(); }
  // Sleeps until there may be events, or the bell rings. Any thread may, at any time.
  void wait(const platform::Bell& bell, platform::Timeout timeout) const {
    events_ ? events_->wait(bell, timeout) : bell.wait(timeout);
  }

 private:
  // Of hashes, which are 0 if not taken. The first look at a large vault takes none.
  struct Stamp {
    std::uint64_t version = 0;
    std::uint64_t content = 0;     // only while the file's times are too recent to go by
    bool relies_on_events = true;  // in place of the content
  };
  struct Folder {
    std::optional<FolderEvents::WatchId> watch{};
    bool has_sent_event = false;
    std::int64_t first_listed_ns = 0;

    std::map<std::string, Stamp> files{};
    std::set<std::string> folders{};
  };

  bool doubts_events() const { return is_deaf_ || !unheard_.empty(); }
  // Empty for a large vault.
  std::vector<std::string> silent_folders() const;
  void sweep();
  void apply_events();
  void update_name(const std::string& path);
  // Compares a folder with the disk, and then each new one beneath it. Adds it if it is new.
  void scan(const std::string& top);
  void scan_one(const std::string& path, std::vector<std::string>& ahead);
  // These two tell whether they found what an event should have told.
  bool forget_unlisted(const std::string& path, Folder& folder,
                       const std::vector<FolderEntry>& entries);
  bool scan_file(const std::string& path, Folder& folder, const Place& place, bool was_swept);
  Stamp stamp_of(const std::string& path, const FileInfo& info, const Stamp& earlier) const;
  // Gives the folder's entry, which is a fresh one if another folder now has its name.
  Folder& watch_folder(const std::string& path);
  // Takes a watch from the entry that has it: the folder may have moved without our hearing yet.
  void release_watch(FolderEvents::WatchId watch);
  void drop_folder(const std::string& top);

  const VaultRoot& root_;
  std::unique_ptr<FolderEvents> events_;
  std::size_t few_files_;
  Report report_;
  std::map<std::string, Folder> folders_;
  std::unordered_map<FolderEvents::WatchId, std::string> watched_;
  std::set<std::string> unwatched_;
  std::map<std::string, bool> touched_;  // path, and whether it was as a folder
  std::set<std::string> expected_;
  // Folders that changed without an event, and when we saw it. The event may only be late.
  std::map<std::string, std::int64_t> unheard_;
  bool is_deaf_ = false;
  std::size_t files_found_ = 0;
  bool lost_events_ = false;
  std::int64_t heard_all_until_ns_ = 0;
  std::int64_t scan_began_ns_ = 0;
};

}  // namespace vc::vault
