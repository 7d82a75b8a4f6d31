// Files of what has been worked out from the vault, and can be again. Nothing here ever fails
// loudly: what cannot be read or written is done without.
#pragma once

#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace vc::vault {

class VaultRoot;

// A cached file's content, whole and checked. It never changes, whatever befalls the file.
struct CachedBytes {
  std::string_view bytes;             // aligned for any integer; mapped, if there are many
  std::shared_ptr<const void> owner;  // keeps them alive; null if there is no sound file

  explicit operator bool() const { return owner != nullptr; }
};

// One feature's folder in the cache, shared with the servers that have the same read scope.
//
// A permanent delete, by any server, purges every section, and a purged one takes no more files.
// So: take a section, THEN drop whatever the vault no longer holds, then write. Once `is_purged`,
// do so again with a new section. Cheap to copy, and safe to use from any thread.
class CacheSection {
 public:
  CacheSection() = default;  // holds nothing and takes nothing

  // False if the user wants no cache, or there is no room for one.
  bool exists() const { return root_ != nullptr; }
  // One small read.
  bool is_purged() const;

  // `name` is a plain file name. `format` names the layout and all else that the bytes depend on:
  // a file written with another is not given.
  CachedBytes read(const std::string& name, std::string_view format) const;

  // The pieces end to end, replacing any file of that name in one step. Windows cannot replace a
  // file that someone has mapped, so give a large file a new name each time.
  bool write(const std::string& name, std::string_view format,
             std::span<const std::string_view> pieces) const;
  bool write(const std::string& name, std::string_view format, std::string_view bytes) const {
    return write(name, format, std::span(&bytes, 1));
  }

  // In byte order.
  std::vector<std::string> names() const;
  void remove(const std::string& name) const;

 private:
  friend class Cache;

  const VaultRoot* root_ = nullptr;
  std::string folder_;
  std::string era_file_;
  std::string era_;
};

}  // namespace vc::vault
