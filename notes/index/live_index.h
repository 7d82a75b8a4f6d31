// The index of what is on disk: built in the background, and brought up to date on demand.
#pragma once

#include <atomic>
#include <chrono>
#include <condition_variable>
#include <memory>
#include <mutex>
#include <string>
#include <thread>
#include <vector>

#include "base/progress.h"
#include "base/result.h"
#include "notes/index/scan/exclusions.h"
#include "notes/index/scan/file_scanner.h"
#include "notes/index/store/snapshot.h"
#include "vault/vault.h"

namespace vc::notes {

// Safe to use from any thread. Its one lock is held only to make the next snapshot, and whoever
// holds it takes no other, so a commit may call in while it holds the vault's.
class LiveIndex {
 public:
  struct Current {
    std::shared_ptr<const Snapshot> snapshot;
    std::shared_ptr<const Exclusions> exclusions;
  };

  explicit LiveIndex(vault::Vault& vault) : vault_(vault) {}

  void start();

  // Includes every save that ended before the call.
  Result<Current> current(const Progress& progress);

  // See Index::names_for_first_search. Null if the index itself is the better choice.
  std::shared_ptr<const Snapshot> names_for_first_search();

 private:
  void run_in_background(const std::stop_token& stop);
  void merge_until_stopped(const std::stop_token& stop);
  Current scan_whole_vault(const ScanListener& listener);
  void catch_up();
  void publish(Current next);

  vault::Vault& vault_;
  std::once_flag started_;
  std::atomic<std::size_t> files_to_scan_ = 0;
  std::atomic<std::size_t> files_scanned_ = 0;
  std::atomic<bool> names_were_given_ = false;
  std::atomic<bool> first_scan_paused_ = false;

  std::mutex mutex_;
  std::condition_variable_any changed_;
  // Until this is set, the members below belong to the background thread; then to mutex_.
  bool first_scan_over_ = false;
  std::unique_ptr<vault::ChangeFeed> feed_;
  Current current_;  // no snapshot: the vault must be scanned anew
  std::vector<std::string> failed_reads_;
  std::chrono::steady_clock::time_point retry_reads_at_;

  std::jthread background_;  // last, so that it is stopped before the rest goes
};

}  // namespace vc::notes
