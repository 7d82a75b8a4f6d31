#pragma once

#include <mutex>
#include <optional>

#include "base/progress.h"
#include "vault/disk/root.h"

namespace vc::vault {

// The right to change the vault, among this process's threads and among processes. The system takes
// it back from a process that dies.
class CommitLock {
 public:
  // Waits its turn, unless cancelled.
  static Result<CommitLock> acquire(const VaultRoot& root, std::mutex& threads,
                                    const Progress& progress);
  // Nothing if another has it.
  static std::optional<CommitLock> try_acquire(const VaultRoot& root, std::mutex& threads);

 private:
  CommitLock(std::unique_lock<std::mutex> threads, Handle processes)
      : threads_(std::move(threads)), processes_(std::move(processes)) {}

  std::unique_lock<std::mutex> threads_;
  Handle processes_;
};

}  // namespace vc::vault
