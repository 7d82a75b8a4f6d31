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
  std::string_view expected;
  std::string_view content;
  // After an interruption: the stand-in exists, and is the inode that should end up visible.
  bool stand_in_is_original = false;
  bool applied = false;  // set once `content` has been visible
};

// Called between phases with the number of files that are done. An error stops the work.
using Checkpoint = std::function<Result<void>(std::size_t done)>;

// Durably gives each file its new bytes, such that no reader ever sees a part of them, and in
// `exchange` mode on its own inode (docs/safety.md). Gives `conflict` if a file is not as expected
// or someone is about to write to it. After an error, stand-ins remain for the caller to roll back.
Result<void> replace_files(const VaultRoot& root, WriteMode mode,
                           std::span<FileReplacement> replacements, const Checkpoint& checkpoint);

}  // namespace vc::vault
