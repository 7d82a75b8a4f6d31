#include <sys/inotify.h>
#include <sys/vfs.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstring>

#include "platform/folder_events.h"
#include "platform/posix/descriptor.h"
#include "platform/posix/wait.h"

namespace vc::platform {
namespace {

// On these, inotify accepts a watch but never hears of what the other side changes.
bool is_remote_file_system(const std::string& path) {
  constexpr std::array<std::uint32_t, 9> kRemote = {
      0x6969,      // NFS
      0x517B,      // SMB
      0xFF534D42,  // CIFS
      0xFE534D42,  // SMB2
      0x01021997,  // 9P, as for a Windows drive under WSL 2
      0x53464846,  // WSL 1
      0x65735546,  // FUSE, and with it virtiofs
      0x786F4256,  // VirtualBox
      0x00C36400,  // Ceph
  };
  struct statfs found{};
  return ::statfs(path.c_str(), &found) == 0 &&
         std::ranges::find(kRemote, static_cast<std::uint32_t>(found.f_type)) != kRemote.end();
}

class InotifyEvents final : public FolderEvents {
 public:
  explicit InotifyEvents(Handle queue) : queue_(std::move(queue)) {}

  std::optional<WatchId> watch(const std::string& absolute_path) override {
    constexpr std::uint32_t kMask = IN_CREATE | IN_DELETE | IN_MOVE | IN_MODIFY | IN_CLOSE_WRITE |
                                    IN_ATTRIB | IN_ONLYDIR | IN_DONT_FOLLOW | IN_EXCL_UNLINK;
    if (is_remote_file_system(absolute_path)) return std::nullopt;
    const int id = ::inotify_add_watch(descriptor_of(queue_), absolute_path.c_str(), kMask);
    return id < 0 ? std::nullopt : std::optional(WatchId{id});
  }

  void unwatch(WatchId watch) override { ::inotify_rm_watch(descriptor_of(queue_), static_cast<int>(watch)); }

  bool read(const Visit& visit) override {
    bool is_complete = true;
    while (true) {
      const ssize_t size = ::read(descriptor_of(queue_), buffer_.data(), buffer_.size());
      if (size <= 0) return is_complete && errno == EAGAIN;
      for (const char* next = buffer_.data(); next < buffer_.data() + size;) {
        inotify_event event{};
        std::memcpy(&event, next, sizeof(event));
        const char* name = next + sizeof(event);
        next = name + event.len;
        const bool is_folder = (event.mask & IN_ISDIR) != 0;
        if ((event.mask & (IN_Q_OVERFLOW | IN_UNMOUNT)) != 0) is_complete = false;
        if (event.len == 0 || (is_folder && (event.mask & IN_ATTRIB) != 0)) continue;
        visit(WatchId{event.wd}, name, is_folder);
      }
    }
  }

  void wait(const Bell& bell, Timeout timeout) const override {
    std::array<pollfd, 2> sources = {
        {{descriptor_of(queue_), POLLIN, 0}, {descriptor_of(bell.handle()), POLLIN, 0}}};
    wait_for_any(sources, timeout);
  }

 private:
  Handle queue_;
  std::array<char, std::size_t{64} * 1024> buffer_{};
};

}  // namespace

std::unique_ptr<FolderEvents> make_native_events(const std::string& /*root*/) {
  Handle queue = adopt(::inotify_init1(IN_NONBLOCK | IN_CLOEXEC));
  if (!queue.is_open()) return nullptr;
  return std::make_unique<InotifyEvents>(std::move(queue));
}

}  // namespace vc::platform
