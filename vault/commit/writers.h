#pragma once

#include <memory>
#include <optional>
#include <span>
#include <string>

#include "vault/commit/committer.h"
#include "vault/commit/waiting_line.h"
#include "vault/settings_folders.h"

namespace vc::vault {

// Takes each plan to its commit: alone, or together with others that wait (docs/safety.md).
// Safe to use from any thread. All that it is given must outlive it.
class Writers {
 public:
  Writers(const VaultRoot& root, const VaultReader& reader, Committer& committer,
          SettingsFolders& settings_folders, Watcher& watcher)
      : root_(root),
        reader_(reader),
        committer_(committer),
        settings_folders_(settings_folders),
        watcher_(watcher) {}

  // See Vault::transact.
  Result<std::optional<std::string>> transact(const ChangeLabel& label, const Plan& plan,
                                              const Progress& progress);
  std::size_t waiting() const { return line_.size(); }

 private:
  Result<void> run_plan(WaitingChange& change, const WritesAhead* ahead = nullptr) const;
  static bool can_share_commit(const Transaction& transaction);
  static Record record_of(const WaitingChange& change);

  Result<std::optional<std::string>> commit_alone(WaitingChange& change, Result<void> planned,
                                                  std::optional<CommitLock> lock);
  Result<std::string> commit(const WaitingChange& change, const CommitLock& lock);

  void commit_together(std::span<WaitingChange* const> party, const CommitLock& lock);
  std::optional<Record> draft_on_top(WaitingChange& change, const WritesAhead& ahead) const;

  const VaultRoot& root_;
  const VaultReader& reader_;
  Committer& committer_;
  SettingsFolders& settings_folders_;
  Watcher& watcher_;
  WaitingLine line_;
};

}  // namespace vc::vault
