#include <sys/auxv.h>

#include <filesystem>

#include "platform/process.h"

namespace vc::platform {

std::string program_path() {
  // In the portable packages the kernel has started the loader, and that has loaded us.
  // NOLINTNEXTLINE(performance-no-int-to-ptr): the loader gives an address
  const auto* loaded = reinterpret_cast<const char*>(::getauxval(AT_EXECFN));
  std::error_code ignored;
  return ::getauxval(AT_BASE) == 0 ? std::filesystem::canonical(loaded, ignored)
                                   : std::filesystem::read_symlink("/proc/self/exe", ignored);
}

}  // namespace vc::platform
