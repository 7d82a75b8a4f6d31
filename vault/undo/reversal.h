#pragma once

// What the parts of an undo share.

#include <cstdint>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <unordered_map>
#include <vector>

#include "vault/journal/history.h"
#include "vault/staging/provenance.h"
#include "vault/transaction.h"
#include "vault/undo/request.h"

namespace vc::vault {

// The inside of a transaction, on which an undo stages past its checks.
struct UndoStage {
  const VaultReader& staged;
  Overlay& overlay;
  std::vector<Deletion>& deletions;
  ScriptGuard& scripts;
  Provenance& provenance;
};

// Stages the reverse of the changes asked for. `history` must be fresh, and is kept for the
// outcome.
Result<UndoOutcome> stage_reversal(const UndoStage& stage, const std::shared_ptr<History>& history,
                                   const UndoRequest& request);

// One file of the change that is being taken back.
struct FollowedFile {
  const ChangedFile* file = nullptr;
  const FileMark* mark = nullptr;
  const Edit* edit = nullptr;
  std::optional<std::string> now{};  // its staged path; empty if it is gone
  bool is_held = false;              // its text must stay as it is
};

// The reversal of one change. It goes on past a conflict, so that all of them can be named.
struct Reversal {
  const UndoStage& stage;
  Whereabouts& whereabouts;
  UndoAdvisor& advisor;
  const KeptRecord& kept;
  CommitTimes times;
  bool skips_conflicts = false;
  bool is_retry = false;  // part of the change has been taken back before

  std::vector<FollowedFile> files{};
  std::set<std::string> conflicts{};
  bool lost_from_trash = false;
  bool has_stuck_move = false;
  std::set<std::string> merged_origins{};
  std::set<std::string> restored_origins{};  // have their earlier bytes exactly

  // Nothing if it is no longer a file that we could have written.
  Result<std::optional<std::string>> bytes_at(const std::string& path) const;
};

// By the staged path of each file or folder that has arrived; "" for one that was not in the vault.
using PathsBefore = std::unordered_map<std::string, std::string>;

// Takes the change's steps back, and keeps `now` up to date.
Result<PathsBefore> reverse_paths(Reversal& reversal);
// Whether what a step deleted can come back; asked before any step is taken back.
Result<bool> can_bring_back(const Reversal& reversal, const Step& step);

// Before anything is staged: holds the files that have text which another, in conflict, gave up.
Result<void> hold_moved_text(Reversal& reversal);
// After `reverse_paths`: takes references along, and the change's edits back.
Result<void> reverse_texts(Reversal& reversal, const std::vector<PathMove>& moves);

}  // namespace vc::vault
