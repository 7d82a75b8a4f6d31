// The index of what is on disk: loaded or built in the background, and brought up to date on
// demand.
#pragma once

#include <atomic>
#include <chrono>
#include <condition_variable>
#include <future>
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

class SegmentFiles;

// Safe to use from any thread. Its lock is held only to make the next snapshot, and never while
// waiting for the vault's, so a commit may call in while it holds that.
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

  // See Index::rescan.
  void rescan(std::string path);

 private:
  void run_in_background(const std::stop_token& stop);
  Current load_or_build(SegmentFiles& saved, const std::stop_token& stop);
  Current scan_whole_vault(std::future<Segments> earlier, const ScanListener& listener);
  // Merges or saves some segments, if any need it.
  void tend(SegmentFiles& saved, const std::stop_token& stop);
  void catch_up();
  void publish(Current next);

  vault::Vault& vault_;
  std::once_flag started_;
  std::atomic<std::size_t> files_to_scan_ = 0;
  std::atomic<std::size_t> files_scanned_ = 0;
  bool saves_small_parts_ = false;  // the background thread's own

  std::mutex rescans_mutex_;
  std::vector<std::string> rescans_;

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
