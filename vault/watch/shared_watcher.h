#pragma once

#include <functional>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <unordered_map>
#include <vector>

#include "vault/watch/file_table.h"

namespace vc::vault {

struct ChangeFeed::Inbox {
  std::unordered_map<std::string, FileEvent> changes;
  bool is_waiting = false;
  std::optional<platform::Bell> bell;  // made when first needed; wakes the feed's `wait`
};

// Shares one table of files among the feeds. It has no thread: it works only when one of them asks.
// Safe to use from any thread.
class Watcher {
 public:
  using MakeEvents = std::function<std::unique_ptr<FolderEvents>()>;

  Watcher(const VaultRoot& root, MakeEvents make_events)
      : root_(root), make_events_(std::move(make_events)) {}

  // For a long commit to call as it goes, since its own events could overflow the system's queue.
  void keep_up();

 private:
  friend class ChangeFeed;
  void deliver(const std::string& path, FileEvent event);

  const VaultRoot& root_;
  MakeEvents make_events_;
  std::mutex mutex_;
  std::optional<FileTable> table_;  // from the first feed on
  std::vector<ChangeFeed::Inbox*> inboxes_;
};

}  // namespace vc::vault
