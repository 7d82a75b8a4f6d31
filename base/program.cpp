#include "base/program.h"

#include <filesystem>

#ifdef __APPLE__
#include <mach-o/dyld.h>
#endif

namespace vc {

std::string program_path() {
  std::error_code ignored;
#ifdef __APPLE__
  char path[4096];
  std::uint32_t size = sizeof path;
  return _NSGetExecutablePath(path, &size) == 0 ? std::filesystem::canonical(path, ignored) : "";
#else
  return std::filesystem::read_symlink("/proc/self/exe", ignored);
#endif
}

}  // namespace vc
