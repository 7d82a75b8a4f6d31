// What posix/ leaves open. Nothing in this folder has been run.

#include <mach-o/dyld.h>

#include <array>
#include <climits>
#include <filesystem>

#include "platform/posix/child_limits.h"
#include "platform/process.h"

namespace vc::platform {

void limit_child(pid_t /*child*/, const ChildCommand& /*command*/) {}

std::string program_path() {
  std::error_code ignored;
  std::array<char, PATH_MAX> path{};
  std::uint32_t size = path.size();
  if (::_NSGetExecutablePath(path.data(), &size) != 0) return {};
  return std::filesystem::canonical(path.data(), ignored);
}

}  // namespace vc::platform
