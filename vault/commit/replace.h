#pragma once

#include <functional>
#include <span>
#include <string>
#include <string_view>

#include "base/result.h"
#include "vault/disk/root.h"
#include "vault/vault.h"

namespace vc::vault {

struct FileReplacement {
  std::string path;
  std::string stand_in;  // a hidden path in the same folder
  std::string aside;     // another, for the original where the two cannot be exchanged
  std::string_view expected;
  std::string_view content;
  // After an interruption: the stand-in exists, and is the inode that should end up visible.
  bool stand_in_is_original = false;
  bool is_twin = false;      // a hard link of an earlier one, which may do its work for it
  bool applied = false;      // set once `content` has been visible
  bool may_be_lost = false;  // set if a rename onto `path` failed, which can remove the file
};

// Called between phases with the number of files that are done. An error stops the work.
using Checkpoint = std::function<Result<void>(std::size_t done)>;

// Durably gives each file its new bytes, such that no reader ever sees a part of them, and in
// `exchange` mode on its own inode (docs/safety.md). Gives `conflict` if a file is not as expected
// or someone is about to write to it. After an error, stand-ins remain for the caller to roll back.
Result<void> replace_files(const VaultRoot& root, WriteMode mode,
                           std::span<FileReplacement> replacements, const Checkpoint& checkpoint);

// If nothing is at the job's path, puts the expected bytes there, on the original inode if that is
// still to be had. Syncs the file, but not its folder.
Result<void> put_back_if_missing(const VaultRoot& root, const FileReplacement& job);

}  // namespace vc::vault
