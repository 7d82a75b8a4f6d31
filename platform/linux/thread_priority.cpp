#include "platform/thread_priority.h"

#include <sys/resource.h>

#include <algorithm>

namespace vc::platform {

void lower_thread_priority() {
  // Linux keeps a niceness for each thread.
  ::setpriority(PRIO_PROCESS, 0, std::max(::getpriority(PRIO_PROCESS, 0), 10));
}

}  // namespace vc::platform
