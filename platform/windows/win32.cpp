#include "platform/windows/win32.h"

#include <algorithm>
#include <atomic>
#include <map>
#include <mutex>

namespace vc::platform {
namespace {

// mingw's header lacks these.
constexpr DWORD kFileHasVirus = 225;
constexpr DWORD kOverQuota = 1295;

struct Companions {
  std::atomic<bool> exist = false;
  std::mutex mutex;
  std::map<HANDLE, HANDLE> by_owner;
};

Companions& companions() {
  static auto* const all = new Companions;  // handles close until the very end
  return *all;
}

}  // namespace

void close_together(const Handle& owner, Handle companion) {
  HANDLE kept = nullptr;
  ::DuplicateHandle(::GetCurrentProcess(), raw(companion), ::GetCurrentProcess(), &kept, 0, FALSE,
                    DUPLICATE_SAME_ACCESS);
  const std::scoped_lock lock(companions().mutex);
  companions().by_owner.emplace(raw(owner), kept);
  companions().exist = true;
}

Handle::~Handle() {
  if (!is_open()) return;
  const DWORD earlier_error = ::GetLastError();
  if (Companions& all = companions(); all.exist) {
    const std::scoped_lock lock(all.mutex);
    if (const auto entry = all.by_owner.extract(raw(*this))) ::CloseHandle(entry.mapped());
    all.exist = !all.by_owner.empty();
  }
  ::CloseHandle(raw(*this));
  ::SetLastError(earlier_error);
}

std::wstring widen(std::string_view utf8) {
  std::wstring text(utf8.size(), L'\0');
  const int size = static_cast<int>(utf8.size());
  text.resize(::MultiByteToWideChar(CP_UTF8, 0, utf8.data(), size, text.data(), size));
  return text;
}

std::string narrow(std::wstring_view utf16) {
  std::string text(3 * utf16.size(), '\0');
  text.resize(::WideCharToMultiByte(CP_UTF8, 0, utf16.data(), static_cast<int>(utf16.size()),
                                    text.data(), static_cast<int>(text.size()), nullptr, nullptr));
  return text;
}

void write_to_pipe(HANDLE pipe, std::string_view bytes) {
  constexpr std::size_t kLargestWrite = std::size_t{1} << 16U;
  for (DWORD count = 0; !bytes.empty(); bytes.remove_prefix(count)) {
    const auto wanted = static_cast<DWORD>(std::min(bytes.size(), kLargestWrite));
    if (::WriteFile(pipe, bytes.data(), wanted, &count, nullptr) == FALSE) return;
  }
}

std::string variable(const wchar_t* name) {
  return narrow(fetch_text(
      [&](wchar_t* text, DWORD size) { return ::GetEnvironmentVariableW(name, text, size); }));
}

SystemError error_from(DWORD code) {
  switch (code) {
    case ERROR_SUCCESS:
      return failure::none;
    case ERROR_FILE_NOT_FOUND:
    case ERROR_PATH_NOT_FOUND:
    case ERROR_INVALID_DRIVE:
    case ERROR_INVALID_NAME:
    case ERROR_BAD_PATHNAME:
    case ERROR_BAD_NETPATH:
    case ERROR_BAD_NET_NAME:
    case ERROR_DELETE_PENDING:
      return failure::missing;
    case ERROR_FILE_EXISTS:
    case ERROR_ALREADY_EXISTS:
      return failure::exists;
    case ERROR_DIRECTORY:
      return failure::not_folder;
    case ERROR_DIR_NOT_EMPTY:
      return failure::not_empty;
    case ERROR_FILENAME_EXCED_RANGE:
      return failure::name_too_long;
    case ERROR_FILE_TOO_LARGE:
      return failure::too_large;
    case ERROR_ACCESS_DENIED:
    case ERROR_NETWORK_ACCESS_DENIED:
    case kFileHasVirus:
      return failure::denied;
    case ERROR_PRIVILEGE_NOT_HELD:
      return failure::not_permitted;
    case ERROR_WRITE_PROTECT:
      return failure::read_only;
    case ERROR_DISK_FULL:
    case ERROR_HANDLE_DISK_FULL:
    case kOverQuota:
      return failure::no_space;
    case ERROR_NOT_SAME_DEVICE:
      return failure::other_device;
    case ERROR_SHARING_VIOLATION:
    case ERROR_LOCK_VIOLATION:
    case ERROR_USER_MAPPED_FILE:
      return kInUse;
    case ERROR_CANT_RESOLVE_FILENAME:
      return failure::is_link;
    case ERROR_NOT_SUPPORTED:
    case ERROR_INVALID_FUNCTION:
    case ERROR_CALL_NOT_IMPLEMENTED:
      return failure::unsupported;
    case ERROR_INVALID_PARAMETER:
      return kInvalidArgument;
    case ERROR_BAD_EXE_FORMAT:
      return SystemError(std::errc::executable_format_error);
    case ERROR_NOT_ENOUGH_MEMORY:
    case ERROR_OUTOFMEMORY:
      return SystemError(std::errc::not_enough_memory);
    default:
      return failure::device;
  }
}

Bell::Bell() : heard_(adopt(::CreateEventW(nullptr, TRUE, FALSE, nullptr))) {}

void Bell::ring() const {
  ::SetEvent(raw(heard_));
}

void Bell::silence() const {
  ::ResetEvent(raw(heard_));
}

void Bell::wait(Timeout timeout) const {
  ::WaitForSingleObject(raw(heard_), milliseconds_of(timeout));
}

}  // namespace vc::platform
