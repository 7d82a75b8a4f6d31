#include <copyfile.h>
#include <fcntl.h>
#include <sys/attr.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/xattr.h>
#include <unistd.h>

#include <cstdio>

#include "platform/posix/posix_disk.h"

namespace vc::platform {
namespace {

class MacDisk final : public PosixDisk {
 public:
  // Reading a file that iCloud has not downloaded then fetches it, or fails. Without this it always
  // fails in a process that launchd started, and the links in such a note could not be kept.
  MacDisk() {
    ::setiopolicy_np(IOPOL_TYPE_VFS_MATERIALIZE_DATALESS_FILES, IOPOL_SCOPE_PROCESS,
                     IOPOL_MATERIALIZE_DATALESS_FILES_ON);
  }

  SystemError rename(const Place& from, const Place& to, RenameMode mode) override {
    if (mode == RenameMode::replace || !can_swap_and_exclude(*to.folder)) {
      return PosixDisk::rename(from, to, mode);
    }
    return outcome(::renameatx_np(descriptor_of(*from.folder), from.name.c_str(),
                                  descriptor_of(*to.folder), to.name.c_str(),
                                  mode == RenameMode::exchange ? RENAME_SWAP : RENAME_EXCL));
  }

  SystemError copy_attributes(const Handle& from, const Handle& to) override {
    if (struct stat found{}; ::fstat(descriptor_of(from), &found) == 0) {
      attrlist wanted{.bitmapcount = ATTR_BIT_MAP_COUNT, .commonattr = ATTR_CMN_CRTIME};
      ::fsetattrlist(descriptor_of(to), &wanted, &found.st_birthtimespec, sizeof(timespec), 0);
    }
    const SystemError error = outcome(::fcopyfile(descriptor_of(from), descriptor_of(to), nullptr,
                                                  COPYFILE_ACL | COPYFILE_XATTR));
    return error == failure::no_space || error == failure::device ? error : failure::none;
  }

  SystemResult<std::string> attribute(const Handle& file, const std::string& name) override {
    return fetch_sized([&](char* buffer, std::size_t size) {
      return ::fgetxattr(descriptor_of(file), name.c_str(), buffer, size, 0, 0);
    });
  }

  SystemError set_attribute(const Handle& file, const std::string& name,
                            std::string_view value) override {
    return outcome(
        ::fsetxattr(descriptor_of(file), name.c_str(), value.data(), value.size(), 0, 0));
  }

  SystemError remove_attribute(const Handle& file, const std::string& name) override {
    return outcome(::fremovexattr(descriptor_of(file), name.c_str(), 0));
  }

  // fsync stops at the drive's cache. Network drives have nothing better.
  SystemError sync(const Handle& file) override {
    const SystemError error = outcome(::fcntl(descriptor_of(file), F_FULLFSYNC));
    if (!error || error == failure::no_space || error == failure::device) return error;
    return PosixDisk::sync(file);
  }

  SystemError sync_file_system(const Handle& file) override {
    const int failed =
        ::fsync_volume_np(descriptor_of(file), SYNC_VOLUME_FULLSYNC | SYNC_VOLUME_WAIT);
    return failed == 0 ? failure::none : failure::unsupported;  // each file then tells for itself
  }

 private:
  // Asked first, since a file system that ignored the flag would overwrite instead.
  static bool can_swap_and_exclude(const Handle& folder) {
    constexpr std::uint32_t kBoth = VOL_CAP_INT_RENAME_SWAP | VOL_CAP_INT_RENAME_EXCL;
    attrlist wanted{.bitmapcount = ATTR_BIT_MAP_COUNT,
                    .volattr = ATTR_VOL_INFO | ATTR_VOL_CAPABILITIES};
    struct {
      std::uint32_t size;
      vol_capabilities_attr_t volume;
    } found{};
    return ::fgetattrlist(descriptor_of(folder), &wanted, &found, sizeof found, 0) == 0 &&
           (found.volume.capabilities[VOL_CAPABILITIES_INTERFACES] &
            found.volume.valid[VOL_CAPABILITIES_INTERFACES] & kBoth) == kBoth;
  }
};

}  // namespace

std::shared_ptr<Disk> make_native_disk() {
  return std::make_shared<MacDisk>();
}

}  // namespace vc::platform
