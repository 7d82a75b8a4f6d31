#include "platform/shared_library.h"

#include <dlfcn.h>
#include <fmt/core.h>

#include "base/text/paths.h"
#include "platform/process.h"

namespace vc::platform {

SharedLibrary::SharedLibrary(std::string_view name, int version) {
  for (const std::string& file :
       {fmt::format("{}.so.{}", name, version), fmt::format("{}.{}.dylib", name, version)}) {
    if (library_ == nullptr) library_ = ::dlopen(file.c_str(), RTLD_LAZY | RTLD_LOCAL);
  }
}

SharedLibrary SharedLibrary::shipped(std::string_view name, int version) {
  const std::string folder(parent_folder(program_path()));
  const SharedLibrary beside(fmt::format("{}/lib/vaultcarver/{}", folder, name), version);
  if (beside.library_ != nullptr) return beside;
  return {fmt::format("{}/../lib/vaultcarver/{}", folder, name), version};
}

void* SharedLibrary::address_of(const char* symbol) const {
  return library_ == nullptr ? nullptr : ::dlsym(library_, symbol);
}

}  // namespace vc::platform
