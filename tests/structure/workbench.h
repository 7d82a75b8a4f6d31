// A real vault in a temporary folder, with its journal and index, for the tests of plans.
#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>

#include "notes/index/index.h"
#include "structure/move/move.h"
#include "structure/rename/rename.h"
#include "tests/support/files.h"
#include "tests/support/results.h"
#include "vault/vault.h"

namespace vc::testing {

class Workbench {
 public:
  using Steps = std::function<Result<void>(const structure::PlanContext&)>;

  explicit Workbench(const Files& files, policy::Scopes scopes = {});

  // Commits the steps as one change, and gives its id.
  Result<std::optional<std::string>> change(const Steps& steps);
  Result<std::optional<std::string>> change(const Steps& steps, Progress& progress);

  Result<structure::MoveReport> move(const structure::MoveRequest& request);
  Result<structure::RewriteReport> rename(const structure::RenameRequest& request);
  Result<void> undo(const std::string& change_id);

  const TempFolder& folder() const { return folder_; }
  const vault::VaultReader& reader() const { return vault_->reader(); }
  notes::IndexView view();

 private:
  TempFolder folder_;
  TempFolder state_;
  std::unique_ptr<vault::Vault> vault_;
  notes::Index index_;
};

// `files` with `changes` laid over it; a change to kGone removes the file.
inline constexpr const char* kGone = "\x01 gone";
Files changed(Files files, const Files& changes);

// For failures that show every byte.
std::string listed(const Files& files);

}  // namespace vc::testing
