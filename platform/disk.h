#pragma once

#include <chrono>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "platform/file_info.h"
#include "platform/handle.h"
#include "platform/system_error.h"

namespace vc::platform {

// One name in an open folder.
struct Place {
  std::shared_ptr<const Handle> folder;
  std::string name;
};

enum class OpenMode : std::uint8_t {
  folder,
  read,
  update,          // read and write
  create,          // must not exist; permissions as the umask allows
  create_private,  // must not exist; for the owner alone
};

enum class RenameMode : std::uint8_t { no_replace, replace, exchange };

// The operating system, as far as files and time go: every access to the vault, the journal and the
// trash passes here, so that tests can fail or forget any of them.
//
// All members may be called from several threads at once. None follows a symbolic link, except
// `open_absolute`. What a system lacks gives `unsupported`, and callers then do without.
// A call that fails may still have had its effect, and a rename may have removed its target.
class Disk {
 public:
  Disk() = default;
  Disk(const Disk&) = delete;
  Disk& operator=(const Disk&) = delete;
  virtual ~Disk() = default;

  virtual SystemResult<std::string> real_path(const std::string& path) = 0;
  virtual SystemResult<Handle> open_absolute(const std::string& path, OpenMode mode) = 0;
  // `path` may have several segments, and cannot lead out of `folder`.
  virtual SystemResult<Handle> open(const Handle& folder, const std::string& path,
                                    OpenMode mode) = 0;

  virtual SystemResult<FileInfo> info(const Handle& file) = 0;
  virtual SystemResult<FileInfo> info_at(const Place& place) = 0;
  virtual SystemResult<std::vector<FolderEntry>> list(const Handle& folder) = 0;
  virtual SystemResult<std::string> link_target(const Place& place) = 0;
  // May give fewer bytes than asked for; none only at the end of the file.
  virtual SystemResult<std::size_t> read(const Handle& file, std::uint64_t offset,
                                         std::span<char> into) = 0;

  virtual SystemError write(const Handle& file, std::uint64_t offset, std::string_view bytes) = 0;
  virtual SystemError truncate(const Handle& file, std::uint64_t size) = 0;
  virtual SystemError make_folder(const Place& place, std::uint32_t mode) = 0;
  // Close both files before a `replace`: SMB and Windows refuse it otherwise.
  virtual SystemError rename(const Place& from, const Place& to, RenameMode mode) = 0;
  // Gives a file a second name.
  virtual SystemError link(const Place& from, const Place& to) = 0;
  virtual SystemError remove(const Place& place, FileKind kind) = 0;
  // Gives `to` the permissions, and as far as we may the owner, that `from` describes.
  virtual SystemError copy_access(const FileInfo& from, const Handle& to) = 0;
  // Extended attributes and the creation time, as far as the system lets them be set.
  virtual SystemError copy_attributes(const Handle& from, const Handle& to) = 0;

  virtual SystemResult<std::string> attribute(const Handle& file, const std::string& name) = 0;
  virtual SystemError set_attribute(const Handle& file, const std::string& name,
                                    std::string_view value) = 0;
  virtual SystemError remove_attribute(const Handle& file, const std::string& name) = 0;

  virtual SystemError sync(const Handle& file) = 0;
  virtual SystemError sync_file_system(const Handle& file) = 0;

  // Holds back everyone else's `open` until the handle closes. `busy` while another has it open.
  virtual SystemError take_lease(const Handle& file) = 0;
  // Only meaningful for a handle with a lease.
  virtual bool writer_is_waiting(const Handle& file) = 0;
  // An exclusive lock among cooperating processes. `busy` while another holds it.
  virtual SystemError try_lock(const Handle& file) = 0;

  // How many handles one operation may hold open.
  virtual std::size_t spare_handles() = 0;
  virtual std::int64_t now_ns() = 0;
  virtual void sleep(std::chrono::microseconds duration) = 0;
};

// The real disk, with the best calls that this system has.
std::shared_ptr<Disk> make_native_disk();

}  // namespace vc::platform
