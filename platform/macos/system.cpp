// What posix/ leaves open, in the plainest way. This has not been run.

#include <mach-o/dyld.h>

#include <filesystem>

#include "platform/folder_events.h"
#include "platform/posix/child_limits.h"
#include "platform/posix/posix_disk.h"
#include "platform/process.h"

namespace vc::platform {

std::shared_ptr<Disk> make_native_disk() {
  return std::make_shared<PosixDisk>();
}

std::unique_ptr<FolderEvents> make_native_events(const std::string& /*root*/) {
  return nullptr;
}

void limit_child(pid_t /*child*/, const ChildCommand& /*command*/) {}

std::string program_path() {
  std::error_code ignored;
  char path[4096];
  std::uint32_t size = sizeof path;
  return _NSGetExecutablePath(path, &size) == 0 ? std::filesystem::canonical(path, ignored) : "";
}

}  // namespace vc::platform
