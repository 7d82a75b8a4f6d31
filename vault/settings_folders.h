#pragma once

#include <cstdint>
#include <mutex>
#include <string>
#include <string_view>
#include <vector>

#include "vault/disk/root.h"

namespace vc::vault {

// Finds Obsidian's settings folders, of which "Override config folder" lets each device have its
// own. Safe to use from any thread.
class SettingsFolders {
 public:
  // `chosen` is empty unless the operator named one.
  SettingsFolders(const VaultRoot& root, std::string chosen)
      : root_(root), chosen_(std::move(chosen)) {}

  std::string in_use() const;
  // Those that exist, with the one in use first.
  std::vector<std::string> all() const;
  bool exists(std::string_view folder) const;

  // Absolute, and so through symbolic links: people share one folder among their vaults that way.
  std::string location(std::string_view folder, std::string_view name) const;

  // Refuses a chosen folder that is not there.
  Result<void> check_chosen() const;

  // While this lasts, the root is changed by a commit, which makes no settings folder.
  class OwnChange {
   public:
    explicit OwnChange(const SettingsFolders& folders);
    OwnChange(const OwnChange&) = delete;
    OwnChange& operator=(const OwnChange&) = delete;
    ~OwnChange();

   private:
    const SettingsFolders& folders_;
    bool was_current_ = false;
  };

 private:
  bool is_listing_current(const FileInfo& root) const;
  std::vector<std::string> dot_folders() const;
  bool holds_settings(const std::string& folder) const;

  const VaultRoot& root_;
  std::string chosen_;

  struct Listing {
    std::vector<std::string> dot_folders{};
    FileInfo root{};
    std::int64_t time_ns = 0;
  };
  mutable std::mutex mutex_;
  mutable Listing listing_;
};

}  // namespace vc::vault
