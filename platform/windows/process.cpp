#include "platform/process.h"

#include "platform/windows/paths.h"

// After windows.h.
#include <bcrypt.h>
#include <fcntl.h>
#include <io.h>
#include <shellapi.h>

#include <cstdio>
#include <cstdlib>
#include <stdexcept>

#include "base/text/codec.h"
#include "platform/thread_priority.h"

namespace vc::platform {
namespace {

// The console outlives us, and is given back as it was.
class Utf8Console {
 public:
  Utf8Console() {
    ::SetConsoleCP(CP_UTF8);
    ::SetConsoleOutputCP(CP_UTF8);
    if (DWORD mode = 0; ::GetConsoleMode(::GetStdHandle(STD_OUTPUT_HANDLE), &mode) != FALSE) {
      ::SetConsoleMode(::GetStdHandle(STD_OUTPUT_HANDLE),
                       mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
    }
  }
  Utf8Console(const Utf8Console&) = delete;
  Utf8Console& operator=(const Utf8Console&) = delete;
  ~Utf8Console() {
    ::SetConsoleCP(input_);
    ::SetConsoleOutputCP(output_);
  }

 private:
  UINT input_ = ::GetConsoleCP();
  UINT output_ = ::GetConsoleOutputCP();
};

// Not the roaming folder: a journal is of this machine's disk.
std::string local_folder(const wchar_t* chosen_by, std::string_view below) {
  std::string folder = variable(chosen_by);
  if (folder.empty()) {
    folder = variable(L"LOCALAPPDATA");
    if (folder.empty()) folder = variable(L"USERPROFILE") + "/AppData/Local";
    folder += below;
  }
  return shown_path(location_of(verbatim_path(folder)));
}

}  // namespace

std::vector<std::string> start_process(int /*count*/, char** /*arguments*/) {
  // A library is never looked for in the working folder, which may be a vault.
  ::SetDefaultDllDirectories(LOAD_LIBRARY_SEARCH_DEFAULT_DIRS);
  ::SetErrorMode(SEM_FAILCRITICALERRORS);  // no window about a drive that has no disk
  _fmode = _O_BINARY;
  for (std::FILE* stream : {stdin, stdout, stderr}) ::_setmode(::_fileno(stream), _O_BINARY);
  static const Utf8Console console;
  if (variable(L"HOME").empty()) set_variable("HOME", variable(L"USERPROFILE"));

  int count = 0;
  wchar_t** const words = ::CommandLineToArgvW(::GetCommandLineW(), &count);
  std::vector<std::string> arguments;
  for (int index = 1; index < count; ++index) arguments.push_back(narrow(words[index]));
  ::LocalFree(words);
  return arguments;
}

std::string program_path() {
  const std::wstring path = fetch_text(
      [](wchar_t* text, DWORD size) { return ::GetModuleFileNameW(nullptr, text, size); });
  return path.empty() ? "" : shown_path(location_of(path));
}

std::vector<std::string> environment() {
  wchar_t* const block = ::GetEnvironmentStringsW();
  std::vector<std::string> entries;
  for (const wchar_t* entry = block; *entry != L'\0'; entry += std::wcslen(entry) + 1) {
    if (*entry != L'=') entries.push_back(narrow(entry));  // those hold each drive's working folder
  }
  ::FreeEnvironmentStringsW(block);
  return entries;
}

void set_variable(const std::string& name, const std::string& value) {
  ::_wputenv_s(widen(name).c_str(), widen(value).c_str());
}

std::string state_home() {
  return local_folder(L"XDG_STATE_HOME", "");
}

std::string data_home() {
  return local_folder(L"XDG_DATA_HOME", "");
}

std::string cache_home() {
  return local_folder(L"XDG_CACHE_HOME", "/cache");
}

std::string random_hex(std::size_t count) {
  std::string bytes(count, '\0');
  if (::BCryptGenRandom(nullptr, reinterpret_cast<PUCHAR>(bytes.data()), static_cast<ULONG>(count),
                        BCRYPT_USE_SYSTEM_PREFERRED_RNG) < 0) {
    throw std::runtime_error("BCryptGenRandom has failed");
  }
  return hex_encode(bytes);
}

void lower_thread_priority() {
  ::SetThreadPriority(::GetCurrentThread(), THREAD_PRIORITY_LOWEST);
}

}  // namespace vc::platform
