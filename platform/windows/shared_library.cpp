#include "platform/shared_library.h"

#include <fmt/core.h>

#include "base/text/paths.h"
#include "base/text/strings.h"
#include "platform/process.h"
#include "platform/windows/win32.h"

namespace vc::platform {

// Beside the program or among the system's, and never on PATH or in the working folder.
SharedLibrary::SharedLibrary(std::string_view name, int version) {
  const DWORD places = LOAD_LIBRARY_SEARCH_DEFAULT_DIRS |
                       (contains(name, "/") ? LOAD_LIBRARY_SEARCH_DLL_LOAD_DIR : 0);
  for (const std::string& file :
       {fmt::format("{}.dll", name), fmt::format("{}-{}.dll", name, version)}) {
    if (library_ != nullptr) break;
    library_ = ::LoadLibraryExW(widen(replace_all(file, "/", "\\")).c_str(), nullptr, places);
  }
}

SharedLibrary SharedLibrary::shipped(std::string_view name, int version) {
  if (name.starts_with("lib")) name.remove_prefix(3);
  return {fmt::format("{}/lib/vaultcarver/{}", parent_folder(program_path()), name), version};
}

void* SharedLibrary::address_of(const char* symbol) const {
  if (library_ == nullptr) return nullptr;
  return reinterpret_cast<void*>(::GetProcAddress(static_cast<HMODULE>(library_), symbol));
}

}  // namespace vc::platform
