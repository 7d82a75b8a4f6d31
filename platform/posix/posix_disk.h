#pragma once

#include "platform/disk.h"
#include "platform/posix/descriptor.h"

namespace vc::platform {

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
  SystemError write(const Handle& file, std::uint64_t offset, std::string_view bytes) override;
  SystemError truncate(const Handle& file, std::uint64_t size) override;
  SystemError make_folder(const Place& place, std::uint32_t mode) override;
  SystemError rename(const Place& from, const Place& to, RenameMode mode) override;
  SystemError link(const Place& from, const Place& to) override;
  SystemError remove(const Place& place, FileKind kind) override;
  SystemError copy_access(const FileInfo& from, const Handle& to) override;
  SystemError copy_attributes(const Handle& from, const Handle& to) override;
  SystemResult<std::string> attribute(const Handle& file, const std::string& name) override;
  SystemError set_attribute(const Handle& file, const std::string& name,
                            std::string_view value) override;
  SystemError remove_attribute(const Handle& file, const std::string& name) override;
  SystemError sync(const Handle& file) override;
  SystemError sync_file_system(const Handle& file) override;
  SystemError take_lease(const Handle& file) override;
  bool writer_is_waiting(const Handle& file) override;
  SystemError try_lock(const Handle& file) override;
  std::size_t spare_handles() override;
  std::int64_t now_ns() override;
  void sleep(std::chrono::microseconds duration) override;

 protected:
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
        return {.value = adopt(descriptor)};
      }
      if (errno == EWOULDBLOCK && !wait_for_lease) {
        wait_for_lease = true;
      } else if (errno != EINTR) {
        return {.error = last_error()};
      }
    }
  }

  // Calls `fetch(buffer, size)` as the extended-attribute calls want: once for the size.
  template <class Fetch>
  static SystemResult<std::string> fetch_sized(Fetch fetch) {
    while (true) {
      const ssize_t needed = fetch(nullptr, 0);
      if (needed <= 0) {
        return {.error = outcome(needed)};
      }
      std::string bytes(static_cast<std::size_t>(needed), '\0');
      const ssize_t length = fetch(bytes.data(), bytes.size());
      if (length >= 0) {
        bytes.resize(static_cast<std::size_t>(length));
        return {.value = std::move(bytes)};
      }
      if (errno != ERANGE) {
        return {.error = last_error()};
      }
    }
  }

 private:
  static int flags_for(OpenMode mode, bool may_block);
  static SystemResult<FileInfo> info_from_stat(int folder, const char* name);
};

}  // namespace vc::platform
