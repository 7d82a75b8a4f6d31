#pragma once

#include <chrono>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/progress.h"
#include "base/result.h"
#include "policy/scopes.h"
#include "vault/change.h"
#include "vault/reader.h"
#include "vault/transaction.h"
#include "vault/watcher.h"

namespace vc::platform {
class Disk;
}

namespace vc::vault {

class Cache;
class FileVersions;
struct UndoOutcome;
struct UndoRequest;

// `exchange` keeps a file's inode and creation time; `rename` makes fewer events for sync clients.
enum class WriteMode : std::uint8_t { exchange, rename };

struct Retention {
  std::chrono::hours age = std::chrono::days(30);
  std::uint64_t bytes = std::uint64_t{1} << 30U;
};

struct VaultOptions {
  std::string root{};
  policy::Scopes scopes{};
  std::string state_dir{};        // journals go in a subfolder; default $XDG_STATE_HOME/vaultcarver
  std::string data_home{};        // holds the system trash; default $XDG_DATA_HOME
  std::string settings_folder{};  // a dot-folder in the root; default: the one Obsidian uses
  WriteMode write_mode = WriteMode::exchange;
  WatchMode watch_mode = WatchMode::automatic;
  Retention retention{};
  std::shared_ptr<platform::Disk> disk{};  // default: the real one
  std::string cache_dir{};  // vaults' caches go in its `vaults` folder; empty for none
  bool no_cache = false;    // neither read nor write it; a permanent delete still purges it
};

// For start-up warnings and set-up checks.
struct VaultStatus {
  std::string journal_folder{};
  std::optional<Error> journal_problem{};      // why changes cannot be recorded
  std::optional<Error> unfinished_change{};    // an interrupted change that is not yet recovered
  std::vector<std::string> idle_deny_paths{};  // which name nothing that exists
};

// Stages changes. It may run several times, each with a fresh transaction, possibly under the
// vault's lock and on another call's thread, so it must have no other lasting effect and must never
// wait for a person.
using Plan = std::function<Result<void>(Transaction&)>;

// One vault folder. Safe to use from any thread, and beside other processes on the same folder.
class Vault {
 public:
  // Recovers an interrupted change, unless read-only. Does not walk the vault.
  static Result<std::unique_ptr<Vault>> open(VaultOptions options);

  Vault(const Vault&) = delete;
  Vault& operator=(const Vault&) = delete;
  ~Vault();

  const VaultReader& reader() const;
  const policy::PathGate& gate() const { return reader().gate(); }
  const std::string& root() const;  // absolute, symbolic links resolved
  const Cache& cache() const;
  VaultStatus status() const;
  // Fails if another folder has taken the vault's path, as when a backup is restored.
  Result<void> check_in_place() const;

  // The first feed walks the vault, so ask for it off the start-up path.
  std::unique_ptr<ChangeFeed> watch() const;
  // For what changed while nobody watched.
  FileVersions file_versions() const;

  // Runs the plan and commits what it staged, durably and all or nothing. Gives the change's id,
  // or nothing if the plan changed nothing. A cancelled call changes nothing.
  Result<std::optional<std::string>> transact(const ChangeLabel& label, const Plan& plan,
                                              Progress& progress);

  // How many small changes are in line for a commit, or in one.
  std::size_t waiting_writers() const;

  // Runs the plan once and throws the transaction away.
  Result<void> rehearse(const Plan& plan) const;

  // Newest first; only changes whose files are all readable. An unknown id is `change_missing`.
  Result<std::vector<HistoryEntry>> history(const HistoryQuery& query) const;

  // For a change that `history` lists. The result must not outlive the vault.
  Result<ChangeContents> contents_of(std::string_view change_id) const;
  // Cheap, and differs once any process has added a change, visible or not.
  Result<std::string> history_stamp() const;

  // The bytes that a file had before that change; `path` is any name that it has had since.
  // Nothing if the change made the file or left its bytes alone, or they have left the trash.
  Result<std::optional<std::string>> earlier_bytes(std::string_view change_id,
                                                   std::string_view path) const;

  // Stages the reverse of changes made by any process (vault/undo/request.h);
  // `transaction.changes()` then lists it. Gives `change_missing`, `path_forbidden`, or `conflict`
  // naming the files in the way, after which the plan must fail.
  Result<UndoOutcome> stage_undo(Transaction& transaction, const UndoRequest& request) const;
  // The same for one change, with every file taken as plain text.
  Result<void> stage_undo(Transaction& transaction, std::string_view change_id) const;

 private:
  struct Parts;
  explicit Vault(std::unique_ptr<Parts> parts);

  std::unique_ptr<Parts> parts_;
};

}  // namespace vc::vault
