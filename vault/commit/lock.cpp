#include "vault/commit/lock.h"

#include <algorithm>

#include "vault/disk/errors.h"

namespace vc::vault {
namespace {

// Any other failure is a file system without locks, on which we must go on without.
bool is_locked_elsewhere(const VaultRoot& root, const Handle& folder) {
  return root.disk().try_lock(folder) == failure::busy;
}

}  // namespace

Result<CommitLock> CommitLock::acquire(const VaultRoot& root, std::mutex& threads,
                                       const Progress& progress) {
  using namespace std::chrono_literals;
  std::unique_lock turn(threads);
  auto folder = root.open("", OpenMode::folder);
  VC_CHECK(io_result(folder.error, "open", root.real_root()));

  // A blocking `flock` could be neither cancelled nor given up.
  std::chrono::microseconds waited{};
  while (is_locked_elsewhere(root, folder.value)) {
    VC_CHECK(progress.check());
    if (waited > 2min) {
      return Error(
          Errc::io_error, "Another process has held the vault's lock for two minutes.",
          "End the other vaultcarver process on this vault if it is stuck, and try again.");
    }
    const auto pause = std::clamp<std::chrono::microseconds>(waited / 16, 200us, 10ms);
    root.disk().sleep(pause);
    waited += pause;
  }
  return CommitLock(std::move(turn), std::move(folder.value));
}

std::optional<CommitLock> CommitLock::try_acquire(const VaultRoot& root, std::mutex& threads) {
  std::unique_lock turn(threads, std::try_to_lock);
  auto folder = root.open("", OpenMode::folder);
  if (!turn || folder.error || is_locked_elsewhere(root, folder.value)) return std::nullopt;
  return CommitLock(std::move(turn), std::move(folder.value));
}

}  // namespace vc::vault
