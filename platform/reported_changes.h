#pragma once

#include <map>
#include <mutex>
#include <string>
#include <string_view>

#include "platform/folder_events.h"

namespace vc::platform {

// Turns the paths that a system reports for a whole tree, as macOS and Windows do, into events
// folder by folder. The disk may ignore case and Unicode form, so a path may come in any such
// spelling. Any thread may use it.
class ReportedChanges {
 public:
  explicit ReportedChanges(std::string_view root);

  FolderEvents::WatchId watch(std::string_view absolute_path);
  void unwatch(FolderEvents::WatchId watch);

  void report(std::string_view absolute_path, bool is_folder);
  void report_loss();

  // As `FolderEvents::read`.
  bool take(const FolderEvents::Visit& visit);

 private:
  struct Change {
    FolderEvents::WatchId watch;
    std::string name;
    bool is_folder = false;
  };
  // Of one folded path; several only on a disk that tells them apart.
  using Spellings = std::map<std::string, FolderEvents::WatchId, std::less<>>;

  std::string folded_root_;
  std::mutex mutex_;
  std::map<std::string, Spellings> watches_;  // by folded path
  std::map<FolderEvents::WatchId, std::string> paths_;
  std::map<std::string, Change> changes_;  // by folded path
  std::int32_t next_watch_ = 0;
  bool is_complete_ = true;
};

}  // namespace vc::platform
