#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstring>
#include <thread>

#include "base/text/strings.h"
#include "platform/disk.h"
#include "platform/windows/file_time.h"
#include "platform/windows/names.h"
#include "platform/windows/paths.h"
#include "platform/windows/user.h"

// After windows.h.
#include <winioctl.h>

namespace vc::platform {
namespace {

constexpr std::size_t kLargestTransfer = std::size_t{1} << 24U;

OpenRequest request_for(OpenMode mode) {
  // NOLINTNEXTLINE(misc-redundant-expression): the two have some rights in common
  constexpr ACCESS_MASK kReadAndWrite = FILE_GENERIC_READ | FILE_GENERIC_WRITE;
  switch (mode) {
    case OpenMode::folder:
      return {FILE_LIST_DIRECTORY};
    case OpenMode::read:
      return {FILE_GENERIC_READ};
    case OpenMode::update:
      return {kReadAndWrite};
    case OpenMode::create:
    case OpenMode::create_private:
      break;
  }
  return {kReadAndWrite, Wanted::new_file, mode == OpenMode::create_private};
}

// Windows opens a file, a folder and a link alike.
SystemResult<Handle> if_it_suits(SystemResult<Handle> opened, OpenMode mode) {
  if (opened.error || request_for(mode).wanted != Wanted::existing) return opened;
  const auto [found, error] = attributes_of(opened.value);
  if (error) return {.error = error};
  const FileKind kind = kind_from(found.FileAttributes, found.ReparseTag);
  if (kind == FileKind::link) return {.error = failure::is_link};
  if (mode == OpenMode::folder && kind != FileKind::folder) return {.error = failure::not_folder};
  if (mode == OpenMode::update && kind == FileKind::folder) return {.error = failure::is_folder};
  // Whoever put the reparse point there, as OneDrive does, must now see the file opened.
  if ((found.FileAttributes & FILE_ATTRIBUTE_REPARSE_POINT) == 0) return opened;
  return open_name(opened.value, "", request_for(mode));
}

SystemResult<Handle> open_following_links(const std::string& path, const OpenRequest& request) {
  SECURITY_ATTRIBUTES security{sizeof security, request.is_private ? private_access() : nullptr};
  const std::wstring name = verbatim_path(path);
  const bool exists = request.wanted == Wanted::existing;
  Handle file;
  const SystemError error = with_patience([&] {
    file = adopt(::CreateFileW(name.c_str(), request.access | kLookOnly, kShareAll, &security,
                               exists ? OPEN_EXISTING : CREATE_NEW,
                               exists ? FILE_FLAG_BACKUP_SEMANTICS : FILE_FLAG_OPEN_REPARSE_POINT,
                               nullptr));
    return outcome(file.is_open());
  });
  return {std::move(file), error};
}

OVERLAPPED at_offset(std::uint64_t offset) {
  OVERLAPPED position{};
  position.Offset = static_cast<DWORD>(offset);
  position.OffsetHigh = static_cast<DWORD>(offset >> 32U);
  return position;
}

std::uint64_t joined(DWORD high, DWORD low) {
  return (std::uint64_t{high} << 32U) | low;
}

void copy_access_list(const Handle& from, const Handle& to) {
  std::vector<std::byte> description(std::size_t{1} << 16U);  // none can be larger
  DWORD size = 0;
  if (::GetKernelObjectSecurity(raw(from), DACL_SECURITY_INFORMATION, description.data(),
                                static_cast<DWORD>(description.size()), &size) != FALSE) {
    const Handle changeable = adopt(::ReOpenFile(raw(to), WRITE_DAC, kShareAll, 0));
    ::SetKernelObjectSecurity(raw(changeable), DACL_SECURITY_INFORMATION, description.data());
  }
}

// Every handle shares everything, so that we never make another program's save fail. It follows
// that there are no leases.
class WindowsDisk final : public Disk {
 public:
  SystemResult<std::string> real_path(const std::string& path) override {
    const auto [file, error] = open_following_links(path, {});
    if (error) return {.error = error};
    // Some virtual drives do not tell.
    std::string location = location_of(file);
    return {location.empty() ? location_of(verbatim_path(path)) : std::move(location)};
  }

  SystemResult<Handle> open_absolute(const std::string& path, OpenMode mode) override {
    return if_it_suits(open_following_links(path, request_for(mode)), mode);
  }

  SystemResult<Handle> open(const Handle& folder, const std::string& path, OpenMode mode) override {
    const std::vector<std::string_view> names = split(path, "/");
    SystemResult<Handle> reached{.error = failure::missing};
    for (const std::string_view& name : names) {
      const OpenMode step = &name == &names.back() ? mode : OpenMode::folder;
      const Handle& from = reached.value.is_open() ? reached.value : folder;
      reached = if_it_suits(open_name(from, name == "." ? "" : name, request_for(step)), step);
      if (reached.error) break;
    }
    return reached;
  }

  SystemResult<FileInfo> info(const Handle& file) override {
    BY_HANDLE_FILE_INFORMATION found{};
    FILE_BASIC_INFO times{};
    if (::GetFileInformationByHandle(raw(file), &found) == FALSE ||
        ::GetFileInformationByHandleEx(raw(file), FileBasicInfo, &times, sizeof times) == FALSE) {
      return {.error = last_error()};
    }
    const DWORD attributes = found.dwFileAttributes;
    const bool has_tag = (attributes & FILE_ATTRIBUTE_REPARSE_POINT) != 0;
    const FileKind kind = kind_from(attributes, has_tag ? attributes_of(file).value.ReparseTag : 0);
    const auto time = [&](LARGE_INTEGER kept) {  // zero is a time that is not kept
      return nanoseconds_from(kept.QuadPart != 0 ? kept.QuadPart : times.LastWriteTime.QuadPart);
    };
    // On a folder, "read-only" only tells Explorer that it has an icon of its own.
    const bool is_read_only = (attributes & FILE_ATTRIBUTE_READONLY) != 0;
    return {{.kind = kind,
             .size = joined(found.nFileSizeHigh, found.nFileSizeLow),
             .created_ns = time(times.CreationTime),
             .modified_ns = time(times.LastWriteTime),
             .changed_ns = time(times.ChangeTime),
             .device = found.dwVolumeSerialNumber,
             .inode = joined(found.nFileIndexHigh, found.nFileIndexLow),
             .links = found.nNumberOfLinks,
             .mode = kind == FileKind::folder ? 0755U : (is_read_only ? 0444U : 0644U),
             .owner = owner_of(file)}};
  }

  SystemResult<FileInfo> info_at(const Place& place) override {
    const auto [file, error] = open_name(*place.folder, place.name, {});
    return error ? SystemResult<FileInfo>{.error = error} : info(file);
  }

  SystemResult<std::vector<FolderEntry>> list(const Handle& folder) override {
    // A handle of its own, since the position in a listing belongs to the handle.
    const auto [own, error] = open_name(folder, "", {FILE_LIST_DIRECTORY});
    if (error) return {.error = error};
    std::vector<FolderEntry> entries;
    std::vector<std::uint64_t> buffer(8192);
    while (::GetFileInformationByHandleEx(raw(own), FileIdBothDirectoryInfo, buffer.data(),
                                          static_cast<DWORD>(8 * buffer.size())) != FALSE) {
      const auto* next = reinterpret_cast<const std::byte*>(buffer.data());
      for (DWORD step = 1; step != 0; next += step) {
        const auto& entry = *reinterpret_cast<const FILE_ID_BOTH_DIR_INFO*>(next);
        step = entry.NextEntryOffset;
        std::string name = narrow({entry.FileName, entry.FileNameLength / sizeof(wchar_t)});
        if (name == "." || name == "..") continue;
        // For a reparse point, this field holds the tag.
        entries.push_back({std::move(name), kind_from(entry.FileAttributes, entry.EaSize)});
      }
    }
    const DWORD end = ::GetLastError();
    const bool is_whole = end == ERROR_NO_MORE_FILES || end == ERROR_FILE_NOT_FOUND;
    return {std::move(entries), is_whole ? failure::none : error_from(end)};
  }

  SystemResult<std::string> link_target(const Place& place) override {
    const auto [link, error] = open_name(*place.folder, place.name, {});
    if (error) return {.error = error};
    struct Point {
      DWORD tag;
      WORD size, unused, name_offset, name_size, shown_offset, shown_size;
      std::array<wchar_t, MAXIMUM_REPARSE_DATA_BUFFER_SIZE / sizeof(wchar_t)> rest;
    } point{};
    DWORD size = 0;
    const bool is_read = ::DeviceIoControl(raw(link), FSCTL_GET_REPARSE_POINT, nullptr, 0, &point,
                                           sizeof point, &size, nullptr) != FALSE;
    // A symbolic link has four bytes of flags before its names, the first for "relative".
    const bool is_symbolic = point.tag == IO_REPARSE_TAG_SYMLINK;
    const std::size_t begin = (is_symbolic ? 2 : 0) + (point.name_offset / sizeof(wchar_t));
    if (!is_read || (!is_symbolic && point.tag != IO_REPARSE_TAG_MOUNT_POINT) ||
        begin > point.rest.size()) {
      return {"/"};  // such as one made by WSL: no vault is there, so it is never followed
    }
    const auto target = std::wstring_view(point.rest.data(), point.rest.size())
                            .substr(begin, point.name_size / sizeof(wchar_t));
    const bool is_relative = is_symbolic && (point.rest[0] & 1U) != 0;
    return {is_relative ? replace_all(narrow(target), "\\", "/") : location_of(target)};
  }

  SystemResult<std::size_t> read(const Handle& file, std::uint64_t offset,
                                 std::span<char> into) override {
    DWORD count = 0;
    const SystemError error = with_patience([&] {
      OVERLAPPED position = at_offset(offset);
      const auto wanted = static_cast<DWORD>(std::min(into.size(), kLargestTransfer));
      return outcome(::ReadFile(raw(file), into.data(), wanted, &count, &position) != FALSE ||
                     ::GetLastError() == ERROR_HANDLE_EOF);
    });
    return {count, error};
  }

  SystemError write(const Handle& file, std::uint64_t offset, std::string_view bytes) override {
    for (DWORD count = 0; !bytes.empty(); offset += count, bytes.remove_prefix(count)) {
      const SystemError error = with_patience([&] {
        OVERLAPPED position = at_offset(offset);
        const auto wanted = static_cast<DWORD>(std::min(bytes.size(), kLargestTransfer));
        return outcome(::WriteFile(raw(file), bytes.data(), wanted, &count, &position));
      });
      if (error) return error;
    }
    return {};
  }

  SystemError truncate(const Handle& file, std::uint64_t size) override {
    FILE_END_OF_FILE_INFO end{};
    end.EndOfFile.QuadPart = static_cast<LONGLONG>(size);
    return with_patience([&] {
      return outcome(::SetFileInformationByHandle(raw(file), FileEndOfFileInfo, &end, sizeof end));
    });
  }

  SystemError make_folder(const Place& place, std::uint32_t mode) override {
    const bool is_private = (mode & 0077U) == 0;
    return open_name(*place.folder, place.name, {kLookOnly, Wanted::new_folder, is_private}).error;
  }

  SystemError rename(const Place& from, const Place& to, RenameMode mode) override {
    if (mode == RenameMode::exchange) return failure::unsupported;
    const auto [file, error] = open_name(*from.folder, from.name, {DELETE});
    return error ? error : rename_name(file, to, mode == RenameMode::replace);
  }

  SystemError link(const Place& from, const Place& to) override {
    const auto [file, error] = open_name(*from.folder, from.name, {FILE_WRITE_ATTRIBUTES});
    return error ? error : link_name(file, to);
  }

  SystemError remove(const Place& place, FileKind kind) override {
    const auto [file, error] =
        open_name(*place.folder, place.name, {DELETE | FILE_WRITE_ATTRIBUTES});
    if (error) return error;
    const FILE_ATTRIBUTE_TAG_INFO found = attributes_of(file).value;
    const bool is_folder = kind_from(found.FileAttributes, found.ReparseTag) == FileKind::folder;
    if (is_folder == (kind == FileKind::folder)) return remove_name(file);
    return is_folder ? failure::is_folder : failure::not_folder;
  }

  // The list of who may do what comes with the attributes.
  SystemError copy_access(const FileInfo& from, const Handle& to) override {
    if (!from.is_read_only()) return {};
    FILE_BASIC_INFO change{};
    change.FileAttributes = attributes_of(to).value.FileAttributes | FILE_ATTRIBUTE_READONLY;
    return outcome(::SetFileInformationByHandle(raw(to), FileBasicInfo, &change, sizeof change));
  }

  SystemError copy_attributes(const Handle& from, const Handle& to) override {
    constexpr DWORD kKept = FILE_ATTRIBUTE_HIDDEN | FILE_ATTRIBUTE_SYSTEM |
                            FILE_ATTRIBUTE_READONLY | FILE_ATTRIBUTE_NOT_CONTENT_INDEXED;
    FILE_BASIC_INFO found{};
    if (::GetFileInformationByHandleEx(raw(from), FileBasicInfo, &found, sizeof found) != FALSE) {
      FILE_BASIC_INFO change{.CreationTime = found.CreationTime};
      change.FileAttributes = (found.FileAttributes & kKept) | FILE_ATTRIBUTE_ARCHIVE;
      ::SetFileInformationByHandle(raw(to), FileBasicInfo, &change, sizeof change);
    }
    copy_access_list(from, to);
    return {};
  }

  // Each is a stream. An empty one was cut off while it was being set, and counts as missing.
  SystemResult<std::string> attribute(const Handle& file, const std::string& name) override {
    const auto [stream, error] = open_stream(file, name, {FILE_GENERIC_READ});
    if (error) return {.error = error};
    std::string value(std::size_t{1} << 16U, '\0');
    const auto count = read(stream, 0, value);
    value.resize(count.value);
    return {value, !count.error && value.empty() ? failure::missing : count.error};
  }

  SystemError set_attribute(const Handle& file, const std::string& name,
                            std::string_view value) override {
    auto [stream, error] =
        open_stream(file, name, {FILE_GENERIC_WRITE, Wanted::new_or_emptied_file});
    if (error) return error == failure::missing ? failure::unsupported : error;
    error = write(stream, 0, value);
    return error ? error : outcome(::FlushFileBuffers(raw(stream)));
  }

  SystemError remove_attribute(const Handle& file, const std::string& name) override {
    const auto [stream, error] = open_stream(file, name, {DELETE});
    return error ? error : remove_name(stream);
  }

  SystemError sync(const Handle& file) override {
    if ((attributes_of(file).value.FileAttributes & FILE_ATTRIBUTE_DIRECTORY) == 0) {
      return outcome(::FlushFileBuffers(raw(file)));
    }
    // It takes the right to add to a folder, and not every file system can do it even then.
    const auto [folder, error] = open_name(file, "", {FILE_ADD_SUBDIRECTORY});
    const SystemError flushed = error ? error : outcome(::FlushFileBuffers(raw(folder)));
    return flushed == failure::no_space || flushed == failure::device ? flushed : failure::none;
  }

  SystemError sync_file_system(const Handle& /*file*/) override { return failure::unsupported; }
  SystemError take_lease(const Handle& /*file*/) override { return failure::unsupported; }
  bool writer_is_waiting(const Handle& /*file*/) override { return false; }

  // A folder cannot be locked. The lock is held by whoever makes an object that is named after it,
  // which goes with its last handle, and so with a process that is killed.
  SystemError try_lock(const Handle& file) override {
    const auto [found, error] = info(file);
    if (error) return error;
    const std::wstring name =
        widen(fmt::format("Global\\vaultcarver-lock-{:x}-{:x}", found.device, found.inode));
    Handle lock = adopt(::CreateMutexW(nullptr, FALSE, name.c_str()));
    const SystemError made = last_error();
    if (made == failure::exists || made == failure::denied) return failure::busy;
    if (!lock.is_open()) return made;
    close_together(file, std::move(lock));
    return {};
  }

  std::size_t spare_handles() override { return 4096; }

  std::int64_t now_ns() override {
    const auto now = std::chrono::system_clock::now().time_since_epoch();
    return std::chrono::duration_cast<std::chrono::nanoseconds>(now).count();
  }

  void sleep(std::chrono::microseconds duration) override {
    ::Sleep(milliseconds_of(std::chrono::ceil<std::chrono::milliseconds>(duration)));
  }
};

}  // namespace

std::shared_ptr<Disk> make_native_disk() {
  return std::make_shared<WindowsDisk>();
}

}  // namespace vc::platform
