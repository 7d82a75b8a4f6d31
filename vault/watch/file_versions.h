#pragma once

#include <cstdint>
#include <memory>
#include <string>

#include "platform/handle.h"
#include "vault/file_info.h"

namespace vc::vault {

class VaultRoot;

// A hash of all that `same_version` compares. Never 0.
std::uint64_t version_hash(const FileInfo& info);

// Looks at many files, with one system call for each if they come folder by folder. It applies no
// policy. For one thread.
class FileVersions {
 public:
  explicit FileVersions(const VaultRoot& root) : root_(&root) {}

  // Its version_hash, or 0 if it cannot be looked at.
  std::uint64_t of(const std::string& path);

 private:
  const VaultRoot* root_;
  std::string folder_path_;
  std::shared_ptr<const platform::Handle> folder_;
};

}  // namespace vc::vault
