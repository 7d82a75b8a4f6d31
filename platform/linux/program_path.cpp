#include <filesystem>

#include "platform/process.h"

namespace vc::platform {

std::string program_path() {
  std::error_code ignored;
  return std::filesystem::read_symlink("/proc/self/exe", ignored);
}

}  // namespace vc::platform
