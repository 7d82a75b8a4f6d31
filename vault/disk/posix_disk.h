#pragma once

#include <cerrno>

#include "vault/disk/disk.h"

namespace vc::vault {

// The disk through portable calls alone: no leases, exchange or extended attributes.
class PosixDisk : public Disk {
 public:
  SystemResult<std::string> real_path(const std::string& path) override;
  SystemResult<Handle> open_absolute(const std::string& path, OpenMode mode) override;
  SystemResult<Handle> open(const Handle& folder, const std::string& path, OpenMode mode) override;
  SystemResult<FileInfo> info(const Handle& file) override;
  SystemResult<FileInfo> info_at(const Place& place) override;
  SystemResult<std::vector<FolderEntry>> list(const Handle& folder) override;
  SystemResult<std::string> link_target(const Place& place) override;
  SystemResult<std::size_t> read(const Handle& file, std::uint64_t offset,
                                 std::span<char> into) override;
  Errno write(const Handle& file, std::uint64_t offset, std::string_view bytes) override;
  Errno truncate(const Handle& file, std::uint64_t size) override;
  Errno make_folder(const Place& place, std::uint32_t mode) override;
  Errno rename(const Place& from, const Place& to, RenameMode mode) override;
  Errno remove(const Place& place, FileKind kind) override;
  Errno copy_access(const FileInfo& from, const Handle& to) override;
  Errno copy_attributes(const Handle& from, const Handle& to) override;
  SystemResult<std::string> attribute(const Handle& file, const std::string& name) override;
  Errno set_attribute(const Handle& file, const std::string& name, std::string_view value) override;
  Errno remove_attribute(const Handle& file, const std::string& name) override;
  Errno sync(const Handle& file) override;
  Errno sync_file_system(const Handle& file) override;
  Errno take_lease(const Handle& file) override;
  bool writer_is_waiting(const Handle& file) override;
  Errno try_lock(const Handle& file) override;
  std::size_t spare_descriptors() override;
  std::int64_t now_ns() override;
  void sleep(std::chrono::microseconds duration) override;

 protected:
  static Errno outcome(std::int64_t returned) { return returned < 0 ? errno : 0; }
  static FileKind kind_of(std::uint32_t mode);
  static std::uint32_t permissions_for(OpenMode mode);
  static std::int64_t nanoseconds(std::int64_t seconds, std::int64_t fraction);

  // Calls `attempt(flags)`, which returns a descriptor, in a way that never hangs on a pipe.
  template <class Attempt>
  static SystemResult<Handle> open_with(OpenMode mode, Attempt attempt) {
    bool wait_for_lease = false;
    while (true) {
      const int descriptor = attempt(flags_for(mode, wait_for_lease));
      if (descriptor >= 0) {
        return {.value = Handle(descriptor)};
      }
      if (errno == EWOULDBLOCK && !wait_for_lease) {
        wait_for_lease = true;
      } else if (errno != EINTR) {
        return {.error = errno};
      }
    }
  }

 private:
  static int flags_for(OpenMode mode, bool may_block);
  static SystemResult<FileInfo> info_from_stat(int folder, const char* name);
};

}  // namespace vc::vault
