#include "platform/posix/child_limits.h"

#include <sys/resource.h>

namespace vc::platform {

void limit_child(pid_t child, const ChildCommand& command) {
  const auto limit = [&](auto resource, rlim_t most) {
    const rlimit both = {most, most};
    ::prlimit(child, resource, &both, nullptr);
  };
  limit(RLIMIT_CORE, 0);  // a dump would hold what it was given
  // Ends a child that spins even if we are killed first.
  const auto seconds = std::chrono::ceil<std::chrono::seconds>(command.most_time).count();
  limit(RLIMIT_CPU, static_cast<rlim_t>(seconds) + 1);
  if (command.most_memory) limit(RLIMIT_AS, *command.most_memory);
}

}  // namespace vc::platform
