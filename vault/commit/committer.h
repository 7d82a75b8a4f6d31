#pragma once

#include <cstdint>
#include <functional>
#include <mutex>
#include <optional>
#include <string>

#include "platform/trash.h"
#include "vault/cache/cache.h"
#include "vault/commit/group.h"
#include "vault/commit/lock.h"
#include "vault/commit/replace.h"
#include "vault/journal/pending.h"

namespace vc::vault {

// Takes the vault from one whole state to the next. Safe to use from any thread.
class Committer {
 public:
  // `options` has its folders filled in. Both it and the others must outlive this object.
  Committer(const VaultRoot& root, const Journal& journal, const Cache& cache,
            const VaultOptions& options)
      : root_(root), journal_(journal), cache_(cache), options_(options) {}

  // Whether a change is under way or was interrupted. Cheap.
  bool is_unsettled() const { return PendingChange::may_exist(root_, journal_); }

  // Waits for the lock, and recovers what a dead process left: else `recovery_pending`.
  Result<CommitLock> lock(const Progress& progress);

  // The same without waiting or keeping the lock. A read-only server only reports.
  Result<void> settle_if_idle();

  // Gives the change's id. On an error the vault is as before, or will be once it is recovered;
  // `conflict` means that another plan may succeed.
  Result<std::string> commit(const CommitLock& held, Record draft, DeleteMethod trash,
                             const Checkpoint& checkpoint);

  // The same for all of a group's changes or none. Gives their ids in order.
  Result<std::vector<std::string>> commit(const CommitLock& held, ChangeGroup group,
                                          const Checkpoint& checkpoint);

  // Whether the last commit failed and could not be taken back, so that recovery may yet keep it.
  bool left_in_doubt(const CommitLock& /*held*/) const { return left_in_doubt_; }

 private:
  Result<void> recover();
  Record prepared(Record draft, const std::optional<platform::SystemTrash>& system_trash);
  Result<std::string> carry_out(Record record, std::span<const Record> members,
                                const Checkpoint& checkpoint);
  Result<void> apply(PendingChange& pending, std::span<FileReplacement> replacements,
                     std::span<const Record> members, const Checkpoint& checkpoint) const;
  Result<void> finish(PendingChange& pending) const;
  void keep_journal_small(std::uint64_t added_bytes);

  const VaultRoot& root_;
  const Journal& journal_;
  const Cache& cache_;
  const VaultOptions& options_;
  std::mutex mutex_;  // the thread half of the lock, which guards what follows
  bool left_in_doubt_ = false;
  std::int64_t last_change_us_ = 0;
  std::int64_t pruned_us_ = 0;
  std::uint64_t journal_bytes_ = 0;
};

}  // namespace vc::vault
