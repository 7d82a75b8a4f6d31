// Finder's trash as a plain folder: NSFileManager chooses the place only as it moves the file, and
// the journal must know it beforehand.

#include <fmt/core.h>
#include <unistd.h>

#include <cstdlib>

#include "base/text/paths.h"
#include "platform/posix/volumes.h"
#include "platform/process.h"
#include "platform/trash.h"

namespace vc::platform {
namespace {

// Finder would show them among the deleted files.
std::string trash_notes_folder() {
  return data_home() + "/vaultcarver/trashed";
}

}  // namespace

std::vector<SystemTrash> system_trashes(Disk& disk, const std::string& folder,
                                        const std::string& /*data_home*/) {
  const char* home = std::getenv("HOME");
  const auto device = device_of(disk, folder);
  if (home == nullptr || !device) return {};
  const std::string trash =
      device == device_of(disk, home)
          ? join_path(home, ".Trash")
          : fmt::format("{}/.Trashes/{}", volume_top(disk, folder), ::geteuid());
  // Without Full Disk Access it cannot be opened, and nothing could be brought back from it.
  const auto opened = disk.open_absolute(trash, OpenMode::folder);
  if (opened.error || !belongs_to_us(disk.info(opened.value).value)) return {};
  return {{trash, trash, trash_notes_folder()}};
}

std::string trash_note_path(const std::string& item) {
  return fmt::format("{}/{}.txt", trash_notes_folder(), file_name(item));
}

std::string trash_note_text(const SystemTrash& /*trash*/, const std::string& origin,
                            std::int64_t /*deleted_ms*/) {
  return origin + "\n";
}

}  // namespace vc::platform
