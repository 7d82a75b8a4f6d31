#pragma once

// What `Vault::stage_undo` is asked, and answers.

#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/result.h"
#include "vault/change.h"

namespace vc::vault {

// Of one file, or of a folder with all that is in it.
struct PathMove {
  std::string from;
  std::string to;
};

// What an undo needs from those who know what is in the files. This one knows nothing: it merges
// every file as text, and mends no reference.
class UndoAdvisor {
 public:
  UndoAdvisor() = default;
  UndoAdvisor(const UndoAdvisor&) = delete;
  UndoAdvisor& operator=(const UndoAdvisor&) = delete;
  virtual ~UndoAdvisor() = default;

  // Called for each change that moved something, while the transaction still has the later paths.
  virtual Result<void> prepare_for_moves() { return {}; }
  // The moves are staged, and no text has been taken back yet. These two stage what keeps
  // references naming the same things, and give false if they could not. `is_restored` tells the
  // files that will get their earlier bytes anyway, and may be called from any thread.
  virtual Result<bool> follow(std::span<const PathMove> /*moves*/,
                              const std::function<bool(std::string_view)>& /*is_restored*/) {
    return false;
  }
  virtual Result<bool> rename(const Renaming& /*renaming*/) { return false; }

  // Whether `revert` must take this edit back, because a merge of its text would not do.
  virtual bool handles(std::string_view /*path*/, std::string_view /*before*/,
                       std::string_view /*after*/) const {
    return false;
  }
  // `current` without that edit; nothing for a conflict.
  virtual std::optional<std::string> revert(std::string_view /*path*/, std::string_view /*before*/,
                                            std::string_view /*after*/,
                                            std::string_view /*current*/) const {
    return std::nullopt;
  }
  // Whether `current` holds no work that is not in `written`, although their bytes differ.
  virtual bool is_same(std::string_view /*path*/, std::string_view /*written*/,
                       std::string_view /*current*/) const {
    return false;
  }
};

struct UndoRequest {
  std::string change_id{};
  bool through = false;  // and every later change
  bool skip_conflicts = false;
  UndoAdvisor* advisor = nullptr;
};

struct UndoOutcome {
  std::vector<std::string> changes{};  // the ids of those taken back, newest first
  std::vector<std::string> merged{};   // files in which later edits were kept
  std::vector<std::string> skipped{};
  // Of files that the undo leaves where they are. Text that comes back knows their old names.
  std::vector<PathMove> later_moves{};
  // Whether a staged file is as it was before the oldest of those changes, so that nothing in it
  // has come to rely on them. Lasts as long as the transaction.
  std::function<bool(const std::string& path)> is_as_before{};
};

}  // namespace vc::vault
