#include "platform/windows/names.h"

// After windows.h.
#include <winternl.h>

#include <cstddef>
#include <cstring>
#include <vector>

#include "platform/windows/user.h"

namespace vc::platform {
namespace {

// From the driver kit, whose headers cannot be mixed with windows.h.
constexpr auto kFileIsAFolder = static_cast<NTSTATUS>(0xC00000BA);
constexpr auto kDeletePending = static_cast<NTSTATUS>(0xC0000056);
constexpr auto kCannotDelete = static_cast<NTSTATUS>(0xC0000121);
constexpr int kRename = 10;
constexpr int kLink = 11;
constexpr int kRemove = 13;
constexpr int kRemoveWithFlags = 64;
constexpr int kRenameWithFlags = 65;
constexpr ULONG kDoIt = 1;  // to replace, or to remove
constexpr ULONG kEvenIfOpen = 2;
constexpr ULONG kRemoveEvenIfReadOnly = 0x10;

SystemError error_from_status(NTSTATUS status) {
  if (status >= 0) return {};
  // Win32 has one code for all of these and for a lack of permission.
  if (status == kFileIsAFolder) return failure::is_folder;
  if (status == kDeletePending) return failure::missing;
  if (status == kCannotDelete) return kInUse;
  return error_from(::RtlNtStatusToDosError(status));
}

// The kernel still reads a colon as the start of a stream, and a backslash as the end of a name.
SystemError name_fault(std::string_view name) {
  constexpr std::size_t kLongestName = 255;
  if (name == "." || name == "..") return failure::other_device;
  if (name.find_first_of(std::string_view(":\\/\0", 4)) != std::string_view::npos) {
    return failure::missing;
  }
  return name.size() > kLongestName && widen(name).size() > kLongestName ? failure::name_too_long
                                                                         : failure::none;
}

SystemResult<Handle> open_relative(const Handle& parent, std::wstring name,
                                   const OpenRequest& request, ULONG options) {
  const auto size = static_cast<USHORT>(name.size() * sizeof(wchar_t));
  UNICODE_STRING text{size, size, name.data()};
  OBJECT_ATTRIBUTES object{.Length = sizeof object,
                           .RootDirectory = raw(parent),
                           .ObjectName = &text,
                           .Attributes = OBJ_CASE_INSENSITIVE,
                           .SecurityDescriptor = request.is_private ? private_access() : nullptr};
  const ULONG disposition = request.wanted == Wanted::existing              ? FILE_OPEN
                            : request.wanted == Wanted::new_or_emptied_file ? FILE_OVERWRITE_IF
                                                                            : FILE_CREATE;
  options |= FILE_SYNCHRONOUS_IO_NONALERT;
  HANDLE opened = nullptr;
  const SystemError error = with_patience([&] {
    IO_STATUS_BLOCK result{};
    return error_from_status(::NtCreateFile(&opened, request.access | kLookOnly, &object, &result,
                                            nullptr, FILE_ATTRIBUTE_NORMAL, kShareAll, disposition,
                                            options, nullptr, 0));
  });
  return {error ? Handle() : adopt(opened), error};
}

SystemError set_information(const Handle& file, int kind, void* bytes, std::size_t size) {
  IO_STATUS_BLOCK result{};
  return error_from_status(::NtSetInformationFile(raw(file), &result, bytes,
                                                  static_cast<ULONG>(size),
                                                  static_cast<FILE_INFORMATION_CLASS>(kind)));
}

SystemError give_name(const Handle& file, const Place& to, int kind, ULONG flags) {
  if (const SystemError fault = name_fault(to.name)) return fault;
  struct Request {
    ULONG flags;
    HANDLE folder;
    ULONG name_size;
    wchar_t name[256];
  } request{flags, raw(*to.folder), 0, {}};
  request.name_size = static_cast<ULONG>(
      widen(to.name).copy(request.name, std::size(request.name)) * sizeof(wchar_t));
  return set_information(file, kind, &request, sizeof request);
}

// FAT and network drives cannot take a name from a file that is open.
bool needs_older_call(SystemError error) {
  return error == failure::unsupported || error == kInvalidArgument;
}

}  // namespace

SystemResult<Handle> open_name(const Handle& folder, std::string_view name,
                               const OpenRequest& request) {
  if (const SystemError fault = name_fault(name)) return {.error = fault};
  const ULONG options = request.wanted == Wanted::new_folder ? FILE_DIRECTORY_FILE
                        : request.wanted == Wanted::new_file
                            ? FILE_NON_DIRECTORY_FILE | FILE_OPEN_REPARSE_POINT
                        : name.empty() ? 0
                                       : FILE_OPEN_REPARSE_POINT;
  auto opened = open_relative(folder, widen(name), request, options);
  if (opened.error == failure::is_folder && request.wanted == Wanted::new_file) {
    opened.error = failure::exists;
  }
  return opened;
}

SystemResult<Handle> open_stream(const Handle& file, std::string_view name,
                                 const OpenRequest& request) {
  return open_relative(file, L":" + widen(name), request, 0);
}

FileKind kind_from(DWORD attributes, DWORD reparse_tag) {
  if ((attributes & FILE_ATTRIBUTE_REPARSE_POINT) != 0 && IsReparseTagNameSurrogate(reparse_tag)) {
    return FileKind::link;
  }
  return (attributes & FILE_ATTRIBUTE_DIRECTORY) != 0 ? FileKind::folder : FileKind::file;
}

SystemResult<FILE_ATTRIBUTE_TAG_INFO> attributes_of(const Handle& file) {
  FILE_ATTRIBUTE_TAG_INFO found{};
  if (::GetFileInformationByHandleEx(raw(file), FileAttributeTagInfo, &found, sizeof found) != 0) {
    return {found};
  }
  FILE_BASIC_INFO basic{};  // FAT has no tags
  const SystemError error =
      outcome(::GetFileInformationByHandleEx(raw(file), FileBasicInfo, &basic, sizeof basic));
  return {{basic.FileAttributes, IO_REPARSE_TAG_SYMLINK}, error};
}

SystemError rename_name(const Handle& file, const Place& to, bool may_replace) {
  return with_patience([&] {
    SystemError error = may_replace ? give_name(file, to, kRenameWithFlags, kDoIt | kEvenIfOpen)
                                    : failure::unsupported;
    if (needs_older_call(error)) error = give_name(file, to, kRename, may_replace ? kDoIt : 0);
    // That is the answer while the target, or anything in a folder that is to move, is open.
    const bool may_be_held =
        error == failure::denied &&
        (may_replace || (attributes_of(file).value.FileAttributes & FILE_ATTRIBUTE_DIRECTORY) != 0);
    return may_be_held ? kInUse : error;
  });
}

SystemError link_name(const Handle& file, const Place& to) {
  return give_name(file, to, kLink, 0);
}

SystemError remove_name(const Handle& file) {
  return with_patience([&] {
    ULONG flags = kDoIt | kEvenIfOpen | kRemoveEvenIfReadOnly;
    const SystemError error = set_information(file, kRemoveWithFlags, &flags, sizeof flags);
    if (!needs_older_call(error)) return error;
    if ((attributes_of(file).value.FileAttributes & FILE_ATTRIBUTE_READONLY) != 0) {
      FILE_BASIC_INFO writable{.FileAttributes = FILE_ATTRIBUTE_NORMAL};
      ::SetFileInformationByHandle(raw(file), FileBasicInfo, &writable, sizeof writable);
    }
    BOOLEAN remove = TRUE;
    return set_information(file, kRemove, &remove, sizeof remove);
  });
}

}  // namespace vc::platform
