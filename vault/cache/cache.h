// One vault's part of the user's cache folder. docs/index.md shows its layout.
#pragma once

#include <string>
#include <string_view>

#include "policy/scopes.h"
#include "vault/cache/section.h"

namespace vc::vault {

// Safe to use from any thread, and beside other processes. It must outlive its sections.
class Cache {
 public:
  // `folder` is this vault's own, or empty if there is none. Unless `is_wanted` it is only purged.
  Cache(const VaultRoot& root, std::string folder, const policy::Scopes& scopes, bool is_wanted);

  const std::string& folder() const { return folder_; }

  // `feature` is a plain word, such as "index". Makes the folders, and marks them as in use.
  CacheSection section(std::string_view feature) const;

  // For the format of what depends on much of the program: differs between any two builds, and
  // not between copies of one. Empty if the program's file cannot be read.
  std::string program_build() const;

  // Removes all that any server has cached of this vault.
  void purge() const;

  // Removes what no server has used for long, of every vault.
  void tidy() const;

 private:
  bool make_private_folder(const std::string& path) const;
  std::string begin_era() const;

  const VaultRoot& root_;
  std::string folder_;
  std::string scope_;
  bool is_wanted_;
};

}  // namespace vc::vault
