#include "platform/posix/posix_disk.h"

#include <dirent.h>
#include <fcntl.h>
#include <sys/file.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <climits>
#include <cstdio>
#include <cstdlib>
#include <thread>

namespace vc::platform {

Handle::~Handle() {
  if (is_open()) ::close(descriptor_of(*this));
}

int PosixDisk::flags_for(OpenMode mode, bool may_block) {
  const int common = O_CLOEXEC | O_NOCTTY | (may_block ? 0 : O_NONBLOCK);
  switch (mode) {
    case OpenMode::folder:
      return common | O_RDONLY | O_DIRECTORY;
    case OpenMode::read:
      return common | O_RDONLY;
    case OpenMode::update:
      return common | O_RDWR;
    case OpenMode::create:
    case OpenMode::create_private:
      break;
  }
  return common | O_RDWR | O_CREAT | O_EXCL;
}

std::uint32_t PosixDisk::permissions_for(OpenMode mode) {
  if (mode == OpenMode::create) {
    return DEFFILEMODE;
  }
  return mode == OpenMode::create_private ? S_IRUSR | S_IWUSR : 0;
}

FileKind PosixDisk::kind_of(std::uint32_t mode) {
  if (S_ISREG(mode)) {
    return FileKind::file;
  }
  if (S_ISDIR(mode)) {
    return FileKind::folder;
  }
  return S_ISLNK(mode) ? FileKind::link : FileKind::special;
}

std::int64_t PosixDisk::nanoseconds(std::int64_t seconds, std::int64_t fraction) {
  // A file may carry any date, but only these years fit in 64 bits of nanoseconds.
  constexpr std::int64_t kLatestSecond = 9'000'000'000;
  return (std::clamp(seconds, -kLatestSecond, kLatestSecond) * std::nano::den) + fraction;
}

SystemResult<std::string> PosixDisk::real_path(const std::string& path) {
  std::array<char, PATH_MAX> resolved{};
  if (::realpath(path.c_str(), resolved.data()) == nullptr) {
    return {.error = last_error()};
  }
  return {.value = resolved.data()};
}

SystemResult<Handle> PosixDisk::open_absolute(const std::string& path, OpenMode mode) {
  return open_with(mode,
                   [&](int flags) { return ::open(path.c_str(), flags, permissions_for(mode)); });
}

SystemResult<Handle> PosixDisk::open(const Handle& folder, const std::string& path, OpenMode mode) {
  Handle reached;
  for (std::size_t begin = 0;;) {
    const std::size_t slash = path.find('/', begin);
    const std::string name = path.substr(begin, slash - begin);
    if (name == "..") {
      return {.error = failure::other_device};
    }
    const OpenMode step = slash == std::string::npos ? mode : OpenMode::folder;
    const int from = reached.is_open() ? descriptor_of(reached) : descriptor_of(folder);
    auto next = open_with(step, [&](int flags) {
      return ::openat(from, name.c_str(), flags | O_NOFOLLOW, permissions_for(step));
    });
    if (next.error || slash == std::string::npos) {
      return next;
    }
    reached = std::move(next.value);
    begin = slash + 1;
  }
}

SystemResult<FileInfo> PosixDisk::info_from_stat(int folder, const char* name) {
  struct stat found{};
  if ((name == nullptr ? ::fstat(folder, &found)
                       : ::fstatat(folder, name, &found, AT_SYMLINK_NOFOLLOW)) != 0) {
    return {.error = last_error()};
  }
#ifdef __APPLE__
  const std::array times{found.st_birthtimespec, found.st_mtimespec, found.st_ctimespec};
#else
  const std::array times{found.st_mtim, found.st_mtim, found.st_ctim};
#endif
  const auto& [created, modified, changed] = times;
  return {.value = {.kind = kind_of(found.st_mode),
                    .size = static_cast<std::uint64_t>(found.st_size),
                    .created_ns = nanoseconds(created.tv_sec, created.tv_nsec),
                    .modified_ns = nanoseconds(modified.tv_sec, modified.tv_nsec),
                    .changed_ns = nanoseconds(changed.tv_sec, changed.tv_nsec),
                    .device = static_cast<std::uint64_t>(found.st_dev),
                    .inode = found.st_ino,
                    .links = static_cast<std::uint32_t>(found.st_nlink),
                    .mode = static_cast<std::uint32_t>(found.st_mode & ALLPERMS),
                    .owner = found.st_uid,
                    .group = found.st_gid}};
}

SystemResult<FileInfo> PosixDisk::info(const Handle& file) {
  return info_from_stat(descriptor_of(file), nullptr);
}

SystemResult<FileInfo> PosixDisk::info_at(const Place& place) {
  return info_from_stat(descriptor_of(*place.folder), place.name.c_str());
}

SystemResult<std::vector<FolderEntry>> PosixDisk::list(const Handle& folder) {
  // A descriptor of its own, since a stream takes over both the descriptor and its position.
  const int descriptor = ::openat(descriptor_of(folder), ".", O_RDONLY | O_DIRECTORY | O_CLOEXEC);
  if (descriptor < 0) {
    return {.error = last_error()};
  }
  const auto close_stream = [](DIR* open_stream) { ::closedir(open_stream); };
  const std::unique_ptr<DIR, decltype(close_stream)> stream(::fdopendir(descriptor));
  if (!stream) {
    const Handle unused = adopt(descriptor);
    return {.error = last_error()};
  }
  std::vector<FolderEntry> entries;
  while (true) {
    errno = 0;
    const dirent* entry = ::readdir(stream.get());
    if (entry == nullptr) {
      const SystemError error = last_error();
      return {.value = std::move(entries), .error = error};
    }
    std::string name = static_cast<const char*>(entry->d_name);
    if (name == "." || name == "..") {
      continue;
    }
    if (entry->d_type != DT_UNKNOWN) {
      entries.push_back({std::move(name), kind_of(DTTOIF(entry->d_type))});
    } else if (const auto found = info_from_stat(descriptor, name.c_str()); !found.error) {
      entries.push_back({std::move(name), found.value.kind});
    }
  }
}

SystemResult<std::string> PosixDisk::link_target(const Place& place) {
  std::array<char, PATH_MAX> target{};
  const ssize_t length =
      ::readlinkat(descriptor_of(*place.folder), place.name.c_str(), target.data(), target.size());
  if (length < 0) {
    return {.error = last_error()};
  }
  return {.value = std::string(target.data(), static_cast<std::size_t>(length))};
}

SystemResult<std::size_t> PosixDisk::read(const Handle& file, std::uint64_t offset,
                                          std::span<char> into) {
  while (true) {
    const ssize_t count =
        ::pread(descriptor_of(file), into.data(), into.size(), static_cast<off_t>(offset));
    if (count >= 0) {
      return {.value = static_cast<std::size_t>(count)};
    }
    if (errno != EINTR) {
      return {.error = last_error()};
    }
  }
}

SystemError PosixDisk::write(const Handle& file, std::uint64_t offset, std::string_view bytes) {
  while (!bytes.empty()) {
    const ssize_t count =
        ::pwrite(descriptor_of(file), bytes.data(), bytes.size(), static_cast<off_t>(offset));
    if (count >= 0) {
      bytes.remove_prefix(static_cast<std::size_t>(count));
      offset += static_cast<std::uint64_t>(count);
    } else if (errno != EINTR) {
      return last_error();
    }
  }
  return {};
}

SystemError PosixDisk::truncate(const Handle& file, std::uint64_t size) {
  return outcome(::ftruncate(descriptor_of(file), static_cast<off_t>(size)));
}

SystemError PosixDisk::make_folder(const Place& place, std::uint32_t mode) {
  return outcome(
      ::mkdirat(descriptor_of(*place.folder), place.name.c_str(), static_cast<mode_t>(mode)));
}

SystemError PosixDisk::rename(const Place& from, const Place& to, RenameMode mode) {
  if (mode == RenameMode::exchange) {
    return failure::unsupported;
  }
  // POSIX cannot make this check and the rename one step.
  if (mode == RenameMode::no_replace && !info_at(to).error) {
    return failure::exists;
  }
  return outcome(::renameat(descriptor_of(*from.folder), from.name.c_str(),
                            descriptor_of(*to.folder), to.name.c_str()));
}

SystemError PosixDisk::link(const Place& from, const Place& to) {
  return outcome(::linkat(descriptor_of(*from.folder), from.name.c_str(), descriptor_of(*to.folder),
                          to.name.c_str(), 0));
}

SystemError PosixDisk::remove(const Place& place, FileKind kind) {
  return outcome(::unlinkat(descriptor_of(*place.folder), place.name.c_str(),
                            kind == FileKind::folder ? AT_REMOVEDIR : 0));
}

SystemError PosixDisk::copy_access(const FileInfo& from, const Handle& to) {
  // Only root may give a file away, but its owner may still pass it to a group of theirs.
  if (::fchown(descriptor_of(to), from.owner, from.group) != 0) {
    std::ignore = ::fchown(descriptor_of(to), static_cast<uid_t>(-1), from.group);
  }
  const SystemError error = outcome(::fchmod(descriptor_of(to), static_cast<mode_t>(from.mode)));
  const bool has_no_permissions =
      error == failure::not_permitted || error == failure::unsupported || error == kNoSuchCall;
  return has_no_permissions ? failure::none : error;
}

SystemError PosixDisk::copy_attributes(const Handle& /*from*/, const Handle& /*to*/) {
  return {};
}

SystemResult<std::string> PosixDisk::attribute(const Handle& /*file*/,
                                               const std::string& /*name*/) {
  return {.error = failure::unsupported};
}

SystemError PosixDisk::set_attribute(const Handle& /*file*/, const std::string& /*name*/,
                                     std::string_view /*value*/) {
  return failure::unsupported;
}

SystemError PosixDisk::remove_attribute(const Handle& /*file*/, const std::string& /*name*/) {
  return failure::unsupported;
}

SystemError PosixDisk::sync(const Handle& file) {
  const SystemError error = outcome(::fsync(descriptor_of(file)));
  return error == kInvalidArgument ? failure::none
                                   : error;  // some file systems cannot sync a folder
}

SystemError PosixDisk::sync_file_system(const Handle& /*file*/) {
  return failure::unsupported;
}

SystemError PosixDisk::take_lease(const Handle& /*file*/) {
  return failure::unsupported;
}

bool PosixDisk::writer_is_waiting(const Handle& /*file*/) {
  return false;
}

SystemError PosixDisk::try_lock(const Handle& file) {
  return outcome(::flock(descriptor_of(file), LOCK_EX | LOCK_NB));
}

std::size_t PosixDisk::spare_handles() {
  rlimit limit{};
  ::getrlimit(RLIMIT_NOFILE, &limit);
  return static_cast<std::size_t>(limit.rlim_cur / 2);
}

std::int64_t PosixDisk::now_ns() {
  const auto now = std::chrono::system_clock::now().time_since_epoch();
  return std::chrono::duration_cast<std::chrono::nanoseconds>(now).count();
}

void PosixDisk::sleep(std::chrono::microseconds duration) {
  std::this_thread::sleep_for(duration);
}

}  // namespace vc::platform
