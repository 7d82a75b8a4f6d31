#pragma once

#include <mutex>
#include <optional>
#include <string>
#include <unordered_map>
#include <vector>

#include "base/result.h"
#include "vault/disk/root.h"

namespace vc::vault {

// What the changes ahead of one in the same commit will have written.
struct WritesAhead {
  std::unordered_map<std::string, std::string> edited;  // bytes by path
  std::vector<std::string> created;
};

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

  // Before any read. Shows the edited files' new bytes, and the created ones in listings only.
  void look_past(const WritesAhead* ahead) { ahead_ = ahead; }

  SystemResult<std::optional<FileInfo>> info(const std::string& location);
  // On success both `info` and `bytes` are set.
  SystemResult<const File*> read(const std::string& location, std::size_t max_bytes);
  SystemResult<const std::vector<FolderEntry>*> list(const std::string& location);
  // The names in a folder that differ from `name` at most in case or Unicode form.
  SystemResult<std::vector<std::string>> names_like(const std::string& folder,
                                                    std::string_view name);

  // Call these when nothing else uses this object.
  // A location that is no longer as it was seen.
  std::optional<std::string> find_stale() const;
  bool has_seen(const std::string& location) const { return files_.contains(location); }
  bool is_affected_by(const WritesAhead& writes) const;

 private:
  struct Folder {
    std::vector<FolderEntry> entries;
    std::unordered_multimap<std::string, std::string> names_by_key{};  // filled on demand
  };

  const std::string* bytes_ahead(const std::string& location) const;
  bool is_current(const std::string& location, const File& seen) const;
  bool is_current(const std::string& location, const Folder& seen) const;

  const VaultRoot& root_;
  const WritesAhead* ahead_ = nullptr;
  std::mutex mutex_;
  std::unordered_map<std::string, File> files_;
  std::unordered_map<std::string, Folder> folders_;
};

}  // namespace vc::vault
