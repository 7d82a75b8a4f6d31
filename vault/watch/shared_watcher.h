#pragma once

#include <chrono>
#include <functional>
#include <memory>
#include <mutex>
#include <optional>
#include <set>
#include <string>
#include <thread>
#include <unordered_map>
#include <vector>

#include "vault/watch/file_table.h"

namespace vc::vault {

struct ChangeFeed::Inbox {
  std::unordered_map<std::string, FileEvent> changes;
  bool is_waiting = false;
  std::optional<platform::Bell> bell;  // made when first needed; wakes the feed's `wait`
};

// How a watcher finds out whether the system's events arrive.
struct WatchAudits {
  std::size_t few_files = 256;                                      // see FileTable
  std::chrono::milliseconds first_after = std::chrono::seconds(5);  // of the whole vault
};

// Shares one table of files among the feeds. It works only when one of them asks, which now and
// then also sets off an audit in the background.
// Safe to use from any thread.
class Watcher {
 public:
  using MakeEvents = std::function<std::unique_ptr<FolderEvents>()>;

  Watcher(const VaultRoot& root, MakeEvents make_events, WatchAudits audits = {})
      : root_(root), make_events_(std::move(make_events)), audits_(audits) {}

  // For a long commit to call as it goes, since its own events could overflow the system's queue.
  void keep_up();

  // For after a commit, which must be seen even where no event tells of it.
  void expect_events_in(std::set<std::string> folders);

 private:
  friend class ChangeFeed;
  void deliver(const std::string& path, FileEvent event);
  void wake_feeds();
  void refresh();
  void audit(const std::stop_token& stop);

  const VaultRoot& root_;
  MakeEvents make_events_;
  WatchAudits audits_;
  std::mutex expected_mutex_;  // of its own, so that no commit waits for a sweep
  std::set<std::string> expected_;
  std::mutex mutex_;
  std::optional<FileTable> table_;  // from the first feed on
  std::vector<ChangeFeed::Inbox*> inboxes_;
  std::chrono::steady_clock::time_point next_audit_;
  std::jthread auditor_;  // last, so that it is stopped before the rest goes
};

}  // namespace vc::vault
