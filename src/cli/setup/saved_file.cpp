#include "src/cli/setup/saved_file.h"

#include <fmt/core.h>

#include <tuple>

#include "base/text/paths.h"
#include "platform/disk.h"
#include "platform/process.h"
#include "vault/disk/root.h"

namespace vc::cli {
namespace {

using platform::OpenMode;
using platform::SystemError;

constexpr std::size_t kLargestSavedFile = std::size_t{256} << 20U;

Result<void> saved_file_outcome(std::string_view verb, SystemError error) {
  if (!error) return {};
  return Error(Errc::io_error, fmt::format("It cannot be {}: {}.", verb, error.message()), "");
}

SystemError fill_and_sync(platform::Disk& disk, const platform::Handle& file,
                          std::string_view bytes) {
  const SystemError error = disk.write(file, 0, bytes);
  return error ? error : disk.sync(file);
}

// An earlier backup is never overwritten.
Result<std::string> keep_backup(platform::Disk& disk, const FileReplacement& change) {
  for (int number = 1;; ++number) {
    std::string path = fmt::format("{}.before-vaultcarver-{}", change.path, number);
    const auto [file, error] = disk.open_absolute(path, OpenMode::create_private);
    if (error == platform::failure::exists) continue;
    VC_CHECK(
        saved_file_outcome("backed up", error ? error : fill_and_sync(disk, file, change.before)));
    return path;
  }
}

Result<void> write_draft(platform::Disk& disk, const platform::Place& draft,
                         const FileReplacement& change) {
  const auto [file, error] = disk.open(*draft.folder, draft.name, OpenMode::create_private);
  VC_CHECK(saved_file_outcome("written", error));
  if (const auto old = disk.open_absolute(change.path, OpenMode::read); !old.error) {
    platform::FileInfo access = disk.info(old.value).value;
    if (access.is_read_only()) return Error(Errc::io_error, "It is read-only.", "");
    if (change.is_secret) access.mode &= vault::kPrivateFolderMode;
    std::ignore = disk.copy_attributes(old.value, file);
    VC_CHECK(saved_file_outcome("written", disk.copy_access(access, file)));
  }
  return saved_file_outcome("written", fill_and_sync(disk, file, change.after));
}

Result<std::string> swap_in(platform::Disk& disk, const platform::Place& draft,
                            const platform::Place& target, const FileReplacement& change) {
  VC_CHECK(write_draft(disk, draft, change));
  VC_TRY(std::string backup, change.before.empty() ? std::string() : keep_backup(disk, change));
  VC_TRY(const std::string now, read_saved_file(change.path));
  if (now != change.before) return Error(Errc::conflict, "It has changed meanwhile.", "");
  VC_CHECK(
      saved_file_outcome("replaced", disk.rename(draft, target, platform::RenameMode::replace)));
  return backup;
}

}  // namespace

Result<std::string> read_saved_file(const std::string& path) {
  const auto disk = platform::make_native_disk();
  const auto [file, error] = disk->open_absolute(path, OpenMode::read);
  std::string bytes;
  if (error == platform::failure::missing) return bytes;
  VC_CHECK(saved_file_outcome(
      "read", error ? error : vault::read_whole(*disk, file, bytes, kLargestSavedFile).error));
  return bytes;
}

Result<std::string> replace_saved_file(const FileReplacement& change) {
  const auto disk = platform::make_native_disk();
  const auto resolved = disk->real_path(change.path);
  const std::string& path = resolved.error ? change.path : resolved.value;
  auto opened = disk->open_absolute(vault::parent_location(path), OpenMode::folder);
  VC_CHECK(saved_file_outcome("written", opened.error));
  const auto folder = std::make_shared<const platform::Handle>(std::move(opened.value));
  const platform::Place draft{folder, ".vaultcarver-" + platform::random_hex(8)};
  Result<std::string> backup =
      swap_in(*disk, draft, {folder, std::string(file_name(path))}, change);
  if (!backup) std::ignore = disk->remove(draft, platform::FileKind::file);
  return backup;
}

}  // namespace vc::cli
