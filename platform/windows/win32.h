#pragma once

// What the files of this folder share: Windows' header, its text, its handles and its errors.

#include <windows.h>

#include <string>
#include <string_view>

#include "platform/bell.h"
#include "platform/handle.h"
#include "platform/system_error.h"

namespace vc::platform {

std::wstring widen(std::string_view utf8);
std::string narrow(std::wstring_view utf16);

inline HANDLE raw(NativeHandle handle) {
  return reinterpret_cast<HANDLE>(handle);  // NOLINT(performance-no-int-to-ptr): it is no address
}

inline HANDLE raw(const Handle& handle) {
  return raw(handle.native());
}

// Some calls fail with null, and others with INVALID_HANDLE_VALUE, which is `none`.
inline Handle adopt(HANDLE handle) {
  return handle == nullptr ? Handle()
                           : Handle(NativeHandle{reinterpret_cast<std::intptr_t>(handle)});
}

// Keeps `companion` open until `owner` closes.
void close_together(const Handle& owner, Handle companion);

inline constexpr SystemError kInUse{std::errc::device_or_resource_busy};
inline constexpr SystemError kInvalidArgument{std::errc::invalid_argument};

SystemError error_from(DWORD code);

inline SystemError last_error() {
  return error_from(::GetLastError());
}

inline SystemError outcome(BOOL succeeded) {
  return succeeded != FALSE ? SystemError() : last_error();
}

inline DWORD milliseconds_of(Timeout timeout) {
  return timeout ? static_cast<DWORD>(timeout->count()) : INFINITE;
}

// For the calls that fill a buffer and give the length, or else a size that is at least too small.
// Empty if `fill(buffer, size)` fails.
template <class Fill>
std::wstring fetch_text(const Fill& fill) {
  for (std::wstring text(MAX_PATH, L'\0');; text.resize(2 * text.size())) {
    const std::size_t length = fill(text.data(), static_cast<DWORD>(text.size()));
    if (length < text.size()) return text.substr(0, length);
  }
}

// Waits until all is written, or nobody reads any more.
void write_to_pipe(HANDLE pipe, std::string_view bytes);

// Empty if it is not set.
std::string variable(const wchar_t* name);

}  // namespace vc::platform
