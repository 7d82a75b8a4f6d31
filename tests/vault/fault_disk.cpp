#include "tests/vault/fault_disk.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <sys/xattr.h>

#include <algorithm>
#include <cstdio>
#include <filesystem>

#include "platform/posix/descriptor.h"
#include "tests/vault/test_vault.h"
#include "vault/disk/root.h"

namespace vc::testing {
namespace {

namespace fs = std::filesystem;

std::string path_of(const platform::Handle& handle) {
  return fs::read_symlink("/proc/self/fd/" + std::to_string(platform::descriptor_of(handle)));
}

std::string path_of(const platform::Place& place) {
  return path_of(*place.folder) + "/" + place.name;
}

std::uint64_t inode_of(const std::string& path) {
  struct stat found{};
  ::lstat(path.c_str(), &found);
  return found.st_ino;
}

bool creates(platform::OpenMode mode) {
  return mode == platform::OpenMode::create || mode == platform::OpenMode::create_private;
}

std::string half_written(const std::string& old_bytes, const std::string& new_bytes) {
  std::string torn = new_bytes.substr(0, (old_bytes.size() + new_bytes.size()) / 2);
  const std::size_t middle = torn.size() / 2;
  return middle < old_bytes.size() ? torn.replace(middle, std::string::npos, old_bytes, middle)
                                   : torn;
}

}  // namespace

FaultDisk::FaultDisk(std::shared_ptr<platform::Disk> real, const std::string& home)
    : real_(std::move(real)), home_(fs::canonical(home)) {
  fs::create_directories(home_ + "/graves");
  fs::create_directories(home_ + "/state");
}

FaultDisk::FileSystem& FaultDisk::system_of(const std::string& path) {
  return path.starts_with(home_ + "/state") ? journal_ : vault_;
}

std::string FaultDisk::new_grave() {
  std::string grave;
  do {
    grave = home_ + "/graves/" + std::to_string(++graves_);
  } while (fs::exists(grave));
  return grave;
}

void FaultDisk::bury(const std::string& path) {
  const std::string grave = new_grave();
  fs::rename(path, grave);
  log_name({vault::parent_location(path)}, [=] { fs::rename(grave, path); });
}

void FaultDisk::log_name(const std::vector<std::string>& folders, std::function<void()> forget) {
  NameChange change{{}, std::move(forget)};
  for (const std::string& folder : folders) change.folders.insert(inode_of(folder));
  system_of(folders.front()).names.push_back(std::move(change));
}

void FaultDisk::log_data(const platform::Handle& file) {
  std::string bytes;
  const auto found = vault::read_whole(*real_, file, bytes, bytes.max_size());
  system_of(path_of(file)).synced_data.try_emplace(found.value.inode, bytes);
}

platform::SystemError FaultDisk::alter(const Call& call,
                                       const std::function<platform::SystemError()>& effect) const {
  const platform::SystemError fault = enter(call);
  if (fault && damage_ != Damage::has_effect) return fault;
  const platform::SystemError error = effect();
  return fault ? fault : error;
}

platform::SystemResult<platform::Handle> FaultDisk::open_by(
    platform::OpenMode mode,
    const std::function<platform::SystemResult<platform::Handle>()>& real_open) {
  platform::SystemResult<platform::Handle> opened;
  const platform::SystemError error = alter({"open", creates(mode), creates(mode)}, [&] {
    opened = real_open();
    if (!opened.error && creates(mode)) {
      const std::string path = path_of(opened.value);
      log_name({vault::parent_location(path)}, [path] { fs::remove(path); });
    }
    return opened.error;
  });
  if (error) return {.error = error};
  return opened;
}

void FaultDisk::cut_power(const Survival& survival) {
  const auto inodes = read_inodes(home_);
  for (auto [system, share] :
       {std::pair(&vault_, survival.vault_names), std::pair(&journal_, survival.journal_names)}) {
    for (const auto& [relative, inode] : inodes) {
      const auto synced = system->synced_data.find(inode);
      if (synced == system->synced_data.end() || survival.data == Survival::Data::kept) continue;
      const std::string path = home_ + "/" + relative;
      write_file(path, survival.data == Survival::Data::lost
                           ? synced->second
                           : half_written(synced->second, read_file(path)));
    }
    const auto kept = static_cast<std::size_t>(share * static_cast<double>(system->names.size()));
    for (; system->names.size() > kept; system->names.pop_back()) system->names.back().forget();
    *system = {};
  }
}

platform::SystemResult<std::string> FaultDisk::real_path(const std::string& path) {
  return real_->real_path(path);
}

platform::SystemResult<platform::Handle> FaultDisk::open_absolute(const std::string& path,
                                                                  platform::OpenMode mode) {
  return open_by(mode, [&] { return real_->open_absolute(path, mode); });
}

platform::SystemResult<platform::Handle> FaultDisk::open(const platform::Handle& folder,
                                                         const std::string& path,
                                                         platform::OpenMode mode) {
  return open_by(mode, [&] { return real_->open(folder, path, mode); });
}

platform::SystemResult<vault::FileInfo> FaultDisk::info(const platform::Handle& file) {
  if (const platform::SystemError error = enter({"info"})) return {.error = error};
  return real_->info(file);
}

platform::SystemResult<vault::FileInfo> FaultDisk::info_at(const platform::Place& place) {
  if (const platform::SystemError error = enter({"info_at"})) return {.error = error};
  return real_->info_at(place);
}

platform::SystemResult<std::vector<vault::FolderEntry>> FaultDisk::list(
    const platform::Handle& folder) {
  if (const platform::SystemError error = enter({"list"})) return {.error = error};
  return real_->list(folder);
}

platform::SystemResult<std::string> FaultDisk::link_target(const platform::Place& place) {
  return real_->link_target(place);
}

platform::SystemResult<std::size_t> FaultDisk::read(const platform::Handle& file,
                                                    std::uint64_t offset, std::span<char> into) {
  if (const platform::SystemError error = enter({"read"})) return {.error = error};
  return real_->read(file, offset, into);
}

platform::SystemError FaultDisk::write(const platform::Handle& file, std::uint64_t offset,
                                       std::string_view bytes) {
  // In two halves, so that a failure or a kill can fall between them.
  for (const std::string_view half :
       {bytes.substr(0, bytes.size() / 2), bytes.substr(bytes.size() / 2)}) {
    const platform::SystemError error = alter({"write", true, true}, [&] {
      log_data(file);
      return real_->write(file, offset, half);
    });
    if (error) return error;
    offset += half.size();
  }
  return {};
}

platform::SystemError FaultDisk::truncate(const platform::Handle& file, std::uint64_t size) {
  return alter({"truncate", true}, [&]() -> platform::SystemError {
    log_data(file);
    return real_->truncate(file, size);
  });
}

platform::SystemError FaultDisk::make_folder(const platform::Place& place, std::uint32_t mode) {
  return alter({"make_folder", true, true}, [&]() -> platform::SystemError {
    if (const platform::SystemError error = real_->make_folder(place, mode)) return error;
    log_name({path_of(*place.folder)}, [path = path_of(place)] { fs::remove(path); });
    return {};
  });
}

platform::SystemError FaultDisk::rename(const platform::Place& from, const platform::Place& to,
                                        platform::RenameMode mode) {
  const std::string source = path_of(from);
  const std::string target = path_of(to);
  const platform::SystemError fault = enter({"rename", true});
  if (fault && damage_ == Damage::removes_target && mode != platform::RenameMode::no_replace &&
      fs::exists(target)) {
    bury(target);
  }
  if (fault && damage_ != Damage::has_effect) return fault;
  const std::string grave =
      mode == platform::RenameMode::replace && fs::exists(target) ? new_grave() : "";
  if (!grave.empty()) fs::create_hard_link(target, grave);
  if (const platform::SystemError error = real_->rename(from, to, mode))
    return fault ? fault : error;
  log_name({path_of(*from.folder), path_of(*to.folder)}, [=] {
    REQUIRE(::renameat2(AT_FDCWD, target.c_str(), AT_FDCWD, source.c_str(),
                        mode == platform::RenameMode::exchange ? RENAME_EXCHANGE : 0) == 0);
    if (!grave.empty()) fs::rename(grave, target);
  });
  return fault;
}

platform::SystemError FaultDisk::link(const platform::Place& from, const platform::Place& to) {
  if (!has_links_) return platform::failure::not_permitted;
  return alter({"link", true}, [&] {
    const platform::SystemError error = real_->link(from, to);
    if (!error) log_name({path_of(*to.folder)}, [path = path_of(to)] { fs::remove(path); });
    return error;
  });
}

platform::SystemError FaultDisk::remove(const platform::Place& place, vault::FileKind kind) {
  return alter({"remove", true}, [&]() -> platform::SystemError {
    const std::string path = path_of(place);
    const bool would_fail = !fs::exists(path) || (kind == vault::FileKind::folder &&
                                                  !(fs::is_directory(path) && fs::is_empty(path)));
    if (would_fail) return real_->remove(place, kind);
    bury(path);
    return {};
  });
}

platform::SystemError FaultDisk::copy_access(const vault::FileInfo& from,
                                             const platform::Handle& to) {
  return alter({"copy_access"},
               [&]() -> platform::SystemError { return real_->copy_access(from, to); });
}

platform::SystemError FaultDisk::copy_attributes(const platform::Handle& from,
                                                 const platform::Handle& to) {
  return alter({"copy_attributes", false, true},
               [&]() -> platform::SystemError { return real_->copy_attributes(from, to); });
}

platform::SystemResult<std::string> FaultDisk::attribute(const platform::Handle& file,
                                                         const std::string& name) {
  if (const platform::SystemError error = enter({"attribute"})) return {.error = error};
  return real_->attribute(file, name);
}

platform::SystemError FaultDisk::set_attribute(const platform::Handle& file,
                                               const std::string& name, std::string_view value) {
  return alter({"set_attribute", true, true}, [&]() -> platform::SystemError {
    if (const platform::SystemError error = real_->set_attribute(file, name, value)) return error;
    log_name({path_of(file)},
             [path = path_of(file), name] { ::removexattr(path.c_str(), name.c_str()); });
    return {};
  });
}

platform::SystemError FaultDisk::remove_attribute(const platform::Handle& file,
                                                  const std::string& name) {
  return alter({"remove_attribute", true}, [&]() -> platform::SystemError {
    const std::string value = real_->attribute(file, name).value;
    if (const platform::SystemError error = real_->remove_attribute(file, name)) return error;
    log_name({path_of(file)}, [path = path_of(file), name, value] {
      ::setxattr(path.c_str(), name.c_str(), value.data(), value.size(), 0);
    });
    return {};
  });
}

// A file's sync does not make its name durable: only its folder's does.
platform::SystemError FaultDisk::sync(const platform::Handle& file) {
  return alter({"sync", true}, [&]() -> platform::SystemError {
    if (ignores_syncs_) return {};
    FileSystem& system = system_of(path_of(file));
    const std::uint64_t inode = real_->info(file).value.inode;
    system.synced_data.erase(inode);
    const auto last =
        std::find_if(system.names.rbegin(), system.names.rend(),
                     [&](const NameChange& name) { return name.folders.contains(inode); });
    system.names.erase(system.names.begin(), last.base());
    return {};
  });
}

platform::SystemError FaultDisk::sync_file_system(const platform::Handle& file) {
  return alter({"sync", true}, [&]() -> platform::SystemError {
    if (!ignores_syncs_) system_of(path_of(file)) = {};
    return {};
  });
}

platform::SystemError FaultDisk::take_lease(const platform::Handle& file) {
  return alter({"take_lease"}, [&]() -> platform::SystemError { return real_->take_lease(file); });
}

bool FaultDisk::writer_is_waiting(const platform::Handle& file) {
  return real_->writer_is_waiting(file);
}

}  // namespace vc::testing
