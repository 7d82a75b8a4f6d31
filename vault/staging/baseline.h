#pragma once

#include <mutex>
#include <optional>
#include <string>
#include <unordered_map>
#include <vector>

#include "base/result.h"
#include "vault/disk/root.h"

namespace vc::vault {

// The disk as one plan saw it: each location is fetched once and remembered, so that the plan's
// reads agree with each other and the commit can tell whether they still hold.
// Safe to use from several threads; what it hands out lasts as long as it does.
class Baseline {
 public:
  struct File {
    std::optional<FileInfo> info{};  // empty if nothing is there
    std::optional<std::string> bytes{};
    std::int64_t seen_ns = 0;
  };

  explicit Baseline(const VaultRoot& root) : root_(root) {}

  SystemResult<std::optional<FileInfo>> info(const std::string& location);
  // On success both `info` and `bytes` are set.
  SystemResult<const File*> read(const std::string& location, std::size_t max_bytes);
  SystemResult<const std::vector<FolderEntry>*> list(const std::string& location);
  // The names in a folder that differ from `name` at most in case or Unicode form.
  SystemResult<std::vector<std::string>> names_like(const std::string& folder,
                                                    std::string_view name);

  // A location that is no longer as it was seen. Call it when nothing else uses this object.
  std::optional<std::string> find_stale() const;

 private:
  struct Folder {
    std::vector<FolderEntry> entries;
    std::unordered_multimap<std::string, std::string> names_by_key{};  // filled on demand
  };

  bool is_current(const std::string& location, const File& seen) const;
  bool is_current(const std::string& location, const Folder& seen) const;

  const VaultRoot& root_;
  std::mutex mutex_;
  std::unordered_map<std::string, File> files_;
  std::unordered_map<std::string, Folder> folders_;
};

}  // namespace vc::vault
