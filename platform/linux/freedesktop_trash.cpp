#include <fmt/core.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/text/codec.h"
#include "base/text/paths.h"
#include "base/time.h"
#include "platform/posix/volumes.h"
#include "platform/trash.h"

namespace vc::platform {
namespace {

bool has_shared_trash(Disk& disk, const std::string& volume) {
  auto top = disk.open_absolute(volume, OpenMode::folder);
  if (top.error) return false;
  const auto found = disk.info_at({std::make_shared<Handle>(std::move(top.value)), ".Trash"});
  return found.value.is_folder() && (found.value.mode & S_ISVTX) != 0;
}

SystemTrash trash_at(const std::string& folder, const std::string& volume) {
  return {folder, folder + "/files", folder + "/info", volume};
}

}  // namespace

std::vector<SystemTrash> system_trashes(Disk& disk, const std::string& folder,
                                        const std::string& data_home) {
  if (!data_home.starts_with('/')) return {};
  const std::string home = data_home + "/Trash";
  const auto device = device_of(disk, folder);
  const auto home_device = device_of(disk, home);
  if (!device || !home_device) return {};
  if (device == home_device) return {trash_at(home, "")};

  const std::string volume = volume_top(disk, folder);
  const std::string top = volume == "/" ? "" : volume;
  std::vector<SystemTrash> trashes;
  if (has_shared_trash(disk, volume)) {
    trashes.push_back(trash_at(fmt::format("{}/.Trash/{}", top, ::geteuid()), volume));
  }
  trashes.push_back(trash_at(fmt::format("{}/.Trash-{}", top, ::geteuid()), volume));
  return trashes;
}

std::string trash_note_path(const std::string& item) {
  return fmt::format("{}/info/{}.trashinfo", parent_folder(parent_folder(item)), file_name(item));
}

std::string trash_note_text(const SystemTrash& trash, const std::string& origin,
                            std::int64_t deleted_ms) {
  // A volume may be mounted elsewhere next time, so its trash names files from its top.
  const std::size_t top = trash.volume.size() + (trash.volume.size() > 1 ? 1 : 0);
  return fmt::format("[Trash Info]\nPath={}\nDeletionDate={}\n",
                     percent_encode(origin.substr(top), "/"),
                     local_time(deleted_ms, "%Y-%m-%dT%H:%M:%S"));
}

}  // namespace vc::platform
