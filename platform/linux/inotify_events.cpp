#include <fcntl.h>
#include <fmt/core.h>
#include <sys/inotify.h>
#include <sys/vfs.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstring>
#include <fstream>
#include <utility>

#include "base/text/strings.h"
#include "platform/folder_events.h"
#include "platform/posix/descriptor.h"
#include "platform/posix/wait.h"

namespace vc::platform {
namespace {

// On these, inotify accepts a watch but never hears of what the other side changes.
bool is_remote_file_system(const std::string& path) {
  constexpr std::array<std::uint32_t, 14> kRemote = {
      0x6969,      // NFS
      0x517B,      // SMB
      0xFF534D42,  // CIFS
      0xFE534D42,  // SMB2
      0x01021997,  // 9P, as for a Windows drive under WSL 2
      0x53464846,  // WSL 1
      0x65735546,  // FUSE, and with it virtiofs
      0x786F4256,  // VirtualBox
      0x00C36400,  // Ceph
      0x5346414F,  // AFS
      0x6B414653,  // the kernel's AFS
      0x73757245,  // Coda
      0x01161970,  // GFS2
      0x7461636F,  // OCFS2
  };
  struct statfs found{};
  return ::statfs(path.c_str(), &found) == 0 &&
         std::ranges::find(kRemote, static_cast<std::uint32_t>(found.f_type)) != kRemote.end();
}

constexpr const char* kMountTable = "/proc/self/mountinfo";

// The mount table's lines that name something beneath `root`.
std::string mounts_beneath(const std::string& root) {
  std::string start = " ";
  for (const char c : root) {
    start += contains(" \t\n\\", std::string_view(&c, 1)) ? fmt::format("\\{:03o}", int{c})
                                                          : std::string(1, c);
  }
  if (!start.ends_with('/')) start += '/';
  std::string mounts;
  std::ifstream table(kMountTable);
  for (std::string line; std::getline(table, line);) {
    if (contains(line, start)) mounts += line;
  }
  return mounts;
}

// A mount makes no event: the watch just stays on the folder that it covers. So this also polls the
// mount table, and reports a change beneath the root as events lost.
class InotifyEvents final : public FolderEvents {
 public:
  InotifyEvents(Handle queue, std::string root)
      : queue_(std::move(queue)), root_(std::move(root)) {}

  std::optional<WatchId> watch(const std::string& absolute_path) override {
    constexpr std::uint32_t kMask = IN_CREATE | IN_DELETE | IN_MOVE | IN_MODIFY | IN_CLOSE_WRITE |
                                    IN_ATTRIB | IN_ONLYDIR | IN_DONT_FOLLOW | IN_EXCL_UNLINK;
    if (is_remote_file_system(absolute_path)) return std::nullopt;
    const int id = ::inotify_add_watch(descriptor_of(queue_), absolute_path.c_str(), kMask);
    return id < 0 ? std::nullopt : std::optional(WatchId{id});
  }

  void unwatch(WatchId watch) override {
    ::inotify_rm_watch(descriptor_of(queue_), static_cast<int>(watch));
  }

  bool read(const Visit& visit) override {
    std::array<pollfd, 2> sources = {
        {{descriptor_of(queue_), POLLIN, 0}, {descriptor_of(mount_changes_), POLLPRI, 0}}};
    if (::poll(sources.data(), sources.size(), 0) == 0) return true;
    bool is_complete = true;
    if (sources[1].revents != 0) {
      const std::string earlier = std::exchange(mounts_, mounts_beneath(root_));
      is_complete = mounts_ == earlier;
    }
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
    std::array<pollfd, 3> sources = {{{descriptor_of(queue_), POLLIN, 0},
                                      {descriptor_of(mount_alarm_), POLLPRI, 0},
                                      {descriptor_of(bell.handle()), POLLIN, 0}}};
    wait_for_any(sources, timeout);
  }

 private:
  Handle queue_;
  std::string root_;
  // Polling uses a change up, so `read` and `wait` each have their own.
  Handle mount_changes_ = adopt(::open(kMountTable, O_RDONLY | O_CLOEXEC));
  Handle mount_alarm_ = adopt(::open(kMountTable, O_RDONLY | O_CLOEXEC));
  std::string mounts_ = mounts_beneath(root_);
  std::array<char, std::size_t{64} * 1024> buffer_{};
};

}  // namespace

std::unique_ptr<FolderEvents> make_native_events(const std::string& root) {
  Handle queue = adopt(::inotify_init1(IN_NONBLOCK | IN_CLOEXEC));
  if (!queue.is_open()) return nullptr;
  return std::make_unique<InotifyEvents>(std::move(queue), root);
}

}  // namespace vc::platform
