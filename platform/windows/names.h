#pragma once

// Single names in an open folder, through the kernel's own calls. Unlike Win32's, these start from
// a handle, have no limit on a path's length, know no device names and drop no dots or spaces.

#include <string>
#include <string_view>

#include "platform/disk.h"
#include "platform/windows/win32.h"

namespace vc::platform {

inline constexpr DWORD kShareAll = FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE;
inline constexpr DWORD kLookOnly = FILE_READ_ATTRIBUTES | READ_CONTROL | SYNCHRONIZE;

enum class Wanted : std::uint8_t { existing, new_file, new_folder, new_or_emptied_file };

struct OpenRequest {
  DWORD access = kLookOnly;
  Wanted wanted = Wanted::existing;
  bool is_private = false;
};

// The name itself, even if it is a link. The empty name opens `folder` anew.
SystemResult<Handle> open_name(const Handle& folder, std::string_view name,
                               const OpenRequest& request);

// One of a file's alternate data streams.
SystemResult<Handle> open_stream(const Handle& file, std::string_view name,
                                 const OpenRequest& request);

// Symbolic links and junctions are links. Other reparse points, as OneDrive's, are what they seem.
FileKind kind_from(DWORD attributes, DWORD reparse_tag);
SystemResult<FILE_ATTRIBUTE_TAG_INFO> attributes_of(const Handle& file);

// Each takes a handle with DELETE access, but for `link_name`.
SystemError rename_name(const Handle& file, const Place& to, bool may_replace);
SystemError link_name(const Handle& file, const Place& to);
SystemError remove_name(const Handle& file);

// Editors, sync clients and virus scanners open a file for a moment without sharing it. Repeats
// `attempt`, which gives a SystemError, for as long as that may be why it fails.
template <class Attempt>
SystemError with_patience(Attempt attempt) {
  constexpr ULONGLONG kPatienceMs = 3000;
  constexpr DWORD kLongestPauseMs = 50;
  const ULONGLONG end = ::GetTickCount64() + kPatienceMs;
  for (DWORD pause = 1;; pause = std::min(2 * pause, kLongestPauseMs)) {
    const SystemError error = attempt();
    if (error != kInUse || ::GetTickCount64() >= end) return error;
    ::Sleep(pause);
  }
}

}  // namespace vc::platform
