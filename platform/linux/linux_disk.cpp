#include <fcntl.h>
#include <linux/openat2.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <sys/sysmacros.h>
#include <sys/xattr.h>
#include <unistd.h>

#include <csignal>
#include <cstdio>
#include <tuple>

#include "platform/posix/posix_disk.h"

namespace vc::platform {
namespace {

// An old kernel lacks the call, or a container's filter refuses it.
bool is_unavailable_call(SystemError error) {
  return error == kNoSuchCall || error == failure::not_permitted;
}

class LinuxDisk final : public PosixDisk {
 public:
  // The holder of a lease is sent SIGIO when someone waits for it, which would end the process.
  LinuxDisk() { std::ignore = std::signal(SIGIO, SIG_IGN); }

  SystemResult<Handle> open(const Handle& folder, const std::string& path, OpenMode mode) override {
    auto opened = open_with(mode, [&](int flags) {
      open_how how{.flags = static_cast<std::uint64_t>(flags),
                   .mode = permissions_for(mode),
                   .resolve = RESOLVE_BENEATH | RESOLVE_NO_SYMLINKS};
      return static_cast<int>(
          ::syscall(SYS_openat2, descriptor_of(folder), path.c_str(), &how, sizeof(how)));
    });
    if (is_unavailable_call(opened.error)) {
      return PosixDisk::open(folder, path, mode);
    }
    return opened;
  }

  SystemResult<FileInfo> info(const Handle& file) override {
    const auto found = info_from_statx(file, "", AT_EMPTY_PATH);
    return is_unavailable_call(found.error) ? PosixDisk::info(file) : found;
  }

  SystemResult<FileInfo> info_at(const Place& place) override {
    const auto found = info_from_statx(*place.folder, place.name.c_str(), AT_SYMLINK_NOFOLLOW);
    return is_unavailable_call(found.error) ? PosixDisk::info_at(place) : found;
  }

  SystemError rename(const Place& from, const Place& to, RenameMode mode) override {
    if (mode != RenameMode::replace) {
      const SystemError error = outcome(::renameat2(
          descriptor_of(*from.folder), from.name.c_str(), descriptor_of(*to.folder),
          to.name.c_str(), mode == RenameMode::exchange ? RENAME_EXCHANGE : RENAME_NOREPLACE));
      if (error != kInvalidArgument && error != kNoSuchCall && error != failure::unsupported) {
        return error;
      }
    }
    return PosixDisk::rename(from, to, mode);
  }

  SystemError copy_attributes(const Handle& from, const Handle& to) override {
    const auto names = fetch_sized([&](char* buffer, std::size_t size) {
      return ::flistxattr(descriptor_of(from), buffer, size);
    });
    for (std::size_t begin = 0; begin < names.value.size();) {
      const std::string name = &names.value[begin];
      begin += name.size() + 1;
      const auto value = attribute(from, name);
      const SystemError error = value.error ? failure::none : set_attribute(to, name, value.value);
      if (error == failure::no_space || error == failure::device) {
        return error;  // any other failure is an attribute that only the system may set
      }
    }
    return {};
  }

  SystemResult<std::string> attribute(const Handle& file, const std::string& name) override {
    return fetch_sized([&](char* buffer, std::size_t size) {
      return ::fgetxattr(descriptor_of(file), name.c_str(), buffer, size);
    });
  }

  SystemError set_attribute(const Handle& file, const std::string& name,
                            std::string_view value) override {
    return outcome(::fsetxattr(descriptor_of(file), name.c_str(), value.data(), value.size(), 0));
  }

  SystemError remove_attribute(const Handle& file, const std::string& name) override {
    return outcome(::fremovexattr(descriptor_of(file), name.c_str()));
  }

  SystemError sync_file_system(const Handle& file) override {
    const SystemError error = outcome(::syncfs(descriptor_of(file)));
    return is_unavailable_call(error) ? failure::unsupported : error;
  }

  SystemError take_lease(const Handle& file) override {
    return outcome(::fcntl(descriptor_of(file), F_SETLEASE, F_WRLCK));
  }

  // While a lease is being broken, this reports what it must become: F_RDLCK for a mere reader.
  bool writer_is_waiting(const Handle& file) override {
    return ::fcntl(descriptor_of(file), F_GETLEASE) == F_UNLCK;
  }

 private:
  static SystemResult<FileInfo> info_from_statx(const Handle& from, const char* name, int flags) {
    struct statx found{};
    if (::statx(descriptor_of(from), name, flags, STATX_BASIC_STATS | STATX_BTIME, &found) != 0) {
      return {.error = last_error()};
    }
    const bool has_birth = (found.stx_mask & STATX_BTIME) != 0 && found.stx_btime.tv_sec != 0;
    const statx_timestamp& created = has_birth ? found.stx_btime : found.stx_mtime;
    return {.value = {.kind = kind_of(found.stx_mode),
                      .size = found.stx_size,
                      .created_ns = nanoseconds(created.tv_sec, created.tv_nsec),
                      .modified_ns = nanoseconds(found.stx_mtime.tv_sec, found.stx_mtime.tv_nsec),
                      .changed_ns = nanoseconds(found.stx_ctime.tv_sec, found.stx_ctime.tv_nsec),
                      .device = makedev(found.stx_dev_major, found.stx_dev_minor),
                      .inode = found.stx_ino,
                      .links = found.stx_nlink,
                      .mode = static_cast<std::uint32_t>(found.stx_mode & ALLPERMS),
                      .owner = found.stx_uid,
                      .group = found.stx_gid}};
  }
};

}  // namespace

std::shared_ptr<Disk> make_native_disk() {
  return std::make_shared<LinuxDisk>();
}

}  // namespace vc::platform
