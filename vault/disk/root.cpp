#include "vault/disk/root.h"

#include <algorithm>

#include "base/text/paths.h"

namespace vc::vault {
namespace {

SystemError as_missing(SystemError error) {
  return error == failure::not_folder || error == failure::is_link ||
                 error == failure::name_too_long
             ? failure::missing
             : error;
}

}  // namespace

std::string parent_location(std::string_view location) {
  const std::string_view parent = parent_folder(location);
  return parent.empty() && location.starts_with('/') ? "/" : std::string(parent);
}

SystemResult<FileInfo> read_whole(Disk& disk, const Handle& file, std::string& buffer,
                                  std::size_t max_bytes) {
  const auto found = disk.info(file);
  if (found.error) return found;
  if (!found.value.is_file())
    return {.error = found.value.is_folder() ? failure::is_folder : failure::missing};
  if (found.value.size > max_bytes) return {.error = failure::too_large};

  // With a byte to spare, one read both fetches the file and shows that it ends there.
  buffer.resize(found.value.size + 1);
  std::size_t filled = 0;
  while (true) {
    const auto count = disk.read(file, filled, std::span(buffer).subspan(filled));
    if (count.error) return {.error = count.error};
    filled += count.value;
    if (filled > max_bytes) return {.error = failure::too_large};
    if (count.value == 0 || filled == found.value.size) break;
    if (filled == buffer.size()) buffer.resize(filled * 2);
  }
  buffer.resize(filled);
  return found;
}

SystemError sync_all(Disk& disk, std::span<const Handle* const> files) {
  // Syncing a file system also waits for other programs' data, which a small change should not.
  constexpr std::size_t kFewFiles = 8;
  std::set<std::uint64_t> synced_devices;
  bool whole_systems = files.size() > kFewFiles;
  for (const Handle* file : files) {
    if (whole_systems) {
      const auto found = disk.info(*file);
      if (found.error) return found.error;
      if (!synced_devices.insert(found.value.device).second) continue;
      const SystemError error = disk.sync_file_system(*file);
      if (!error) continue;
      if (error != failure::unsupported) return error;
      whole_systems = false;
    }
    if (const SystemError error = disk.sync(*file)) return error;
  }
  return {};
}

VaultRoot::VaultRoot(std::shared_ptr<Disk> disk, std::string real_root, Handle folder)
    : disk_(std::move(disk)),
      real_root_(std::move(real_root)),
      folder_(std::make_shared<Handle>(std::move(folder))) {}

SystemResult<Handle> VaultRoot::open(const std::string& location, OpenMode mode) const {
  auto opened = location.starts_with('/') ? disk_->open_absolute(location, mode)
                : location.empty()        ? disk_->open(*folder_, ".", mode)
                                          : disk_->open(*folder_, location, mode);
  opened.error = as_missing(opened.error);
  return opened;
}

SystemResult<Place> VaultRoot::place(const std::string& location) const {
  const std::string parent = parent_location(location);
  std::string name(file_name(location));
  if (parent.empty()) return {.value = {folder_, std::move(name)}};
  auto opened = open(parent, OpenMode::folder);
  if (opened.error) return {.error = opened.error};
  return {.value = {std::make_shared<Handle>(std::move(opened.value)), std::move(name)}};
}

SystemResult<FileInfo> VaultRoot::info(const std::string& location) const {
  if (location.empty()) return disk_->info(*folder_);
  const auto at = place(location);
  if (at.error) return {.error = at.error};
  auto found = disk_->info_at(at.value);
  found.error = as_missing(found.error);
  return found;
}

SystemResult<std::vector<FolderEntry>> VaultRoot::list(const std::string& location) const {
  const auto folder = open(location, OpenMode::folder);
  if (folder.error) return {.error = folder.error};
  auto entries = disk_->list(folder.value);
  std::ranges::sort(entries.value, {}, &FolderEntry::name);
  return entries;
}

SystemResult<FileInfo> VaultRoot::read(const std::string& location, std::string& buffer,
                                       std::size_t max_bytes) const {
  const auto file = open(location, OpenMode::read);
  if (file.error)
    return {.error = file.error == failure::is_special ? failure::missing : file.error};
  return read_whole(*disk_, file.value, buffer, max_bytes);
}

SystemResult<bool> VaultRoot::holds(const std::string& location, std::string_view bytes) const {
  std::string found;
  const SystemError error = read(location, found, bytes.size()).error;
  if (error == failure::missing || error == failure::is_folder || error == failure::too_large)
    return {};
  return {.value = !error && found == bytes, .error = error};
}

SystemResult<Handle> VaultRoot::create(const std::string& location, std::string_view bytes,
                                       OpenMode mode) const {
  auto file = open(location, mode);
  if (!file.error) file.error = disk_->write(file.value, 0, bytes);
  return file;
}

SystemError VaultRoot::make_folder(const std::string& location, std::uint32_t mode) const {
  const auto at = place(location);
  return at.error ? at.error : disk_->make_folder(at.value, mode);
}

SystemError VaultRoot::rename(const std::string& from, const std::string& to,
                              RenameMode mode) const {
  const auto source = place(from);
  if (source.error) return source.error;
  const auto destination = place(to);
  if (destination.error) return destination.error;
  return disk_->rename(source.value, destination.value, mode);
}

SystemError VaultRoot::remove(const std::string& location, FileKind kind) const {
  const auto at = place(location);
  const SystemError error = at.error ? at.error : disk_->remove(at.value, kind);
  return error == failure::missing ? failure::none : error;
}

SystemError VaultRoot::remove_tree(const std::string& location) const {
  const auto top = info(location);
  if (top.error) return top.error == failure::missing ? failure::none : top.error;
  if (!top.value.is_folder()) return remove(location, FileKind::file);

  std::vector<std::string> folders = {location};
  for (std::size_t next = 0; next < folders.size(); ++next) {
    const auto entries = list(folders[next]);
    if (entries.error) return entries.error;
    for (const FolderEntry& entry : entries.value) {
      std::string path = join_path(folders[next], entry.name);
      if (entry.kind == FileKind::folder) {
        folders.push_back(std::move(path));
      } else if (const SystemError error = remove(path, FileKind::file)) {
        return error;
      }
    }
  }
  for (; !folders.empty(); folders.pop_back()) {
    if (const SystemError error = remove(folders.back(), FileKind::folder)) return error;
  }
  return {};
}

SystemError VaultRoot::make_folders(const std::string& location, std::uint32_t mode) const {
  std::vector<std::string> missing;
  for (std::string folder = location; !folder.empty(); folder = parent_location(folder)) {
    const SystemError error = open(folder, OpenMode::folder).error;
    if (!error) break;
    if (error != failure::missing) return error;
    missing.push_back(folder);
  }
  std::set<std::string> parents;
  for (; !missing.empty(); missing.pop_back()) {
    const SystemError error = make_folder(missing.back(), mode);
    if (error && error != failure::exists) return error;
    if (error == failure::exists && open(missing.back(), OpenMode::folder).error)
      return failure::not_folder;
    parents.insert(parent_location(missing.back()));
  }
  return sync_folders(parents);
}

SystemError VaultRoot::sync_folders(const std::set<std::string>& locations) const {
  constexpr std::size_t kOpenAtOnce = 128;
  for (auto next = locations.begin(); next != locations.end();) {
    std::vector<Handle> folders;
    for (; next != locations.end() && folders.size() < kOpenAtOnce; ++next) {
      auto folder = open(*next, OpenMode::folder);
      if (folder.error == failure::missing) continue;
      if (folder.error) return folder.error;
      folders.push_back(std::move(folder.value));
    }
    std::vector<const Handle*> handles;
    handles.reserve(folders.size());
    for (const Handle& folder : folders) handles.push_back(&folder);
    if (const SystemError error = sync_all(*disk_, handles)) return error;
  }
  return {};
}

std::optional<policy::NameSource::Name> VaultRoot::find_name(const std::string& path) const {
  const auto at = place(path);
  if (at.error) return std::nullopt;
  const auto found = disk_->info_at(at.value);
  if (found.error) return std::nullopt;
  if (found.value.kind != FileKind::link) return Name{};
  auto target = disk_->link_target(at.value);
  if (target.error) return std::nullopt;
  return Name{std::move(target.value)};
}

std::vector<std::string> VaultRoot::names_in(const std::string& folder) const {
  std::vector<std::string> names;
  for (FolderEntry& entry : list(folder).value) names.push_back(std::move(entry.name));
  return names;
}

}  // namespace vc::vault
