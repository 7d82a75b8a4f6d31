#include "platform/posix/volumes.h"

#include "base/text/paths.h"

namespace vc::platform {
namespace {

std::string folder_above(const std::string& path) {
  const std::string_view parent = parent_folder(path);
  return parent.empty() ? "/" : std::string(parent);
}

}  // namespace

std::optional<std::uint64_t> device_of(Disk& disk, std::string path) {
  for (;; path = folder_above(path)) {
    const auto folder = disk.open_absolute(path, OpenMode::folder);
    if (folder.error == failure::missing && path != "/") continue;
    if (folder.error) return std::nullopt;
    const auto found = disk.info(folder.value);
    return found.error ? std::nullopt : std::optional(found.value.device);
  }
}

std::string volume_top(Disk& disk, std::string folder) {
  const auto device = device_of(disk, folder);
  while (folder != "/" && device_of(disk, folder_above(folder)) == device) {
    folder = folder_above(folder);
  }
  return folder;
}

}  // namespace vc::platform
