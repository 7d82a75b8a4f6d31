#pragma once

#include <chrono>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "vault/file_info.h"

namespace vc::vault {

// An `errno` value; 0 is success. The layers above decide which of them are errors to the user.
using Errno = int;

template <class T>
struct SystemResult {
  T value{};
  Errno error = 0;
};

// An open file or folder. Closing it gives up its lease and its lock.
class Handle {
 public:
  Handle() = default;
  explicit Handle(int descriptor) : descriptor_(descriptor) {}
  Handle(Handle&& other) noexcept : descriptor_(std::exchange(other.descriptor_, -1)) {}
  Handle& operator=(Handle&& other) noexcept {
    std::swap(descriptor_, other.descriptor_);
    return *this;
  }
  Handle(const Handle&) = delete;
  Handle& operator=(const Handle&) = delete;
  ~Handle();

  int descriptor() const { return descriptor_; }
  bool is_open() const { return descriptor_ >= 0; }

 private:
  int descriptor_ = -1;
};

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
// `open_absolute`. What a system lacks gives ENOTSUP, and callers then do without.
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

  virtual Errno write(const Handle& file, std::uint64_t offset, std::string_view bytes) = 0;
  virtual Errno truncate(const Handle& file, std::uint64_t size) = 0;
  virtual Errno make_folder(const Place& place, std::uint32_t mode) = 0;
  virtual Errno rename(const Place& from, const Place& to, RenameMode mode) = 0;
  virtual Errno remove(const Place& place, FileKind kind) = 0;
  // Gives `to` the permissions, and as far as we may the owner, that `from` describes.
  virtual Errno copy_access(const FileInfo& from, const Handle& to) = 0;
  // Extended attributes and the creation time, as far as the system lets them be set.
  virtual Errno copy_attributes(const Handle& from, const Handle& to) = 0;

  virtual SystemResult<std::string> attribute(const Handle& file, const std::string& name) = 0;
  virtual Errno set_attribute(const Handle& file, const std::string& name,
                              std::string_view value) = 0;
  virtual Errno remove_attribute(const Handle& file, const std::string& name) = 0;

  virtual Errno sync(const Handle& file) = 0;
  virtual Errno sync_file_system(const Handle& file) = 0;

  // Holds back everyone else's `open` until the handle closes. EAGAIN while another has it open.
  virtual Errno take_lease(const Handle& file) = 0;
  // Only meaningful for a handle with a lease.
  virtual bool writer_is_waiting(const Handle& file) = 0;
  // An exclusive lock among cooperating processes. EWOULDBLOCK while another holds it.
  virtual Errno try_lock(const Handle& file) = 0;

  // How many descriptors one operation may hold open.
  virtual std::size_t spare_descriptors() = 0;
  virtual std::int64_t now_ns() = 0;
  virtual void sleep(std::chrono::microseconds duration) = 0;
};

// The real disk, with the best calls that this system has.
std::shared_ptr<Disk> make_native_disk();

}  // namespace vc::vault
