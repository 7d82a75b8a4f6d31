#pragma once

#include <sys/types.h>

#include "platform/child_process.h"

namespace vc::platform {

// What POSIX has no call for, on a child that has just started. Each system does what it can.
void limit_child(pid_t child, const ChildCommand& command);

}  // namespace vc::platform
