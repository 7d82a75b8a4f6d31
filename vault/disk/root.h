#pragma once

#include <memory>
#include <set>
#include <span>
#include <string>
#include <vector>

#include "base/result.h"
#include "platform/disk.h"
#include "policy/path_gate.h"
#include "vault/file_info.h"

namespace vc::vault {

using platform::Disk;
using platform::Handle;
using platform::OpenMode;
using platform::Place;
using platform::RenameMode;
using platform::SystemError;
using platform::SystemResult;
namespace failure = platform::failure;

// The disk, addressed by *location*: a path from the vault's root, in which no symbolic link is
// ever followed, or an absolute path (the journal and the system trash). It applies no policy.
// Whatever makes a location lead nowhere is `missing`. Safe to use from any thread.
class VaultRoot final : public policy::NameSource {
 public:
  VaultRoot(std::shared_ptr<Disk> disk, std::string real_root, Handle folder);

  Disk& disk() const { return *disk_; }
  const Handle& handle() const { return *folder_; }

  SystemResult<Handle> open(const std::string& location, OpenMode mode) const;
  SystemResult<Place> place(const std::string& location) const;
  SystemResult<FileInfo> info(const std::string& location) const;
  // In byte order.
  SystemResult<std::vector<FolderEntry>> list(const std::string& location) const;
  // `is_folder` for a folder, and `too_large` past `max_bytes`.
  SystemResult<FileInfo> read(const std::string& location, std::string& buffer,
                              std::size_t max_bytes) const;
  // Whether the file has exactly these bytes; a missing one has not.
  SystemResult<bool> holds(const std::string& location, std::string_view bytes) const;

  // Nothing below syncs what it does.
  SystemResult<Handle> create(const std::string& location, std::string_view bytes,
                              OpenMode mode) const;
  SystemError make_folder(const std::string& location, std::uint32_t mode) const;
  SystemError rename(const std::string& from, const std::string& to, RenameMode mode) const;
  // These two succeed if it is gone already.
  SystemError remove(const std::string& location, FileKind kind) const;
  SystemError remove_tree(const std::string& location) const;

  // Makes the folder and any missing parents, durably.
  SystemError make_folders(const std::string& location, std::uint32_t mode) const;
  // Skips those that are gone.
  SystemError sync_folders(const std::set<std::string>& locations) const;

  const std::string& real_root() const override { return real_root_; }
  std::optional<Name> find_name(const std::string& path) const override;
  std::vector<std::string> names_in(const std::string& folder) const override;

 private:
  std::shared_ptr<Disk> disk_;
  std::string real_root_;
  std::shared_ptr<const Handle> folder_;
};

inline constexpr std::uint32_t kSharedFolderMode = 0777;
inline constexpr std::uint32_t kPrivateFolderMode = 0700;

std::string parent_location(std::string_view location);

// Reads a whole open file, whatever size it had when last looked at.
SystemResult<FileInfo> read_whole(Disk& disk, const Handle& file, std::string& buffer,
                                  std::size_t max_bytes);

// Makes all of them durable: a few one by one, many with one sync of each file system.
SystemError sync_all(Disk& disk, std::span<const Handle* const> files);

}  // namespace vc::vault
