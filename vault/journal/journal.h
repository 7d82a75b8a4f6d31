#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "vault/disk/root.h"
#include "vault/journal/record.h"
#include "vault/vault.h"

namespace vc::vault {

// The finished changes in one journal folder. Reading needs no lock, since records only appear and
// vanish whole; whatever alters the folder needs the vault's.
class Journal {
 public:
  Journal(const VaultRoot& root, std::string folder) : root_(&root), folder_(std::move(folder)) {}

  const std::string& folder() const { return folder_; }
  std::string changes_folder() const { return folder_ + "/changes"; }
  std::string pending_path() const { return folder_ + "/pending"; }
  // Where the record of one of a pending group's changes waits for the commit.
  std::string member_path(const std::string& id) const { return pending_path() + "-" + id; }
  std::string record_path(std::string_view id) const;

  Result<void> make_folders() const;

  // Newest first.
  Result<std::vector<std::string>> ids() const;
  // Differs once a record has been added.
  Result<std::string> stamp() const;
  // Nothing if the record is gone, damaged or of another version.
  Result<std::optional<RecordSummary>> summary(std::string_view id) const;
  Result<std::optional<Record>> record(std::string_view id) const;

  // Durably removes every kept version of the erased files, following them back through moves. The
  // changes that held one stay listed, and can no longer be undone.
  Result<void> purge(const Record& erasing) const;

  // Removes the oldest records until the rest, or else just the newest, fit. Gives their size.
  Result<std::uint64_t> prune(const Retention& retention) const;

 private:
  Result<void> rewrite(const Record& record) const;

  const VaultRoot* root_;
  std::string folder_;
};

}  // namespace vc::vault
