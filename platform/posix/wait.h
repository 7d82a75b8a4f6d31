#pragma once

#include <poll.h>

#include <span>

#include "platform/bell.h"

namespace vc::platform {

// Sleeps until one of them is ready. False if the time ran out first.
bool wait_for_any(std::span<pollfd> sources, Timeout timeout);
bool wait_for(int descriptor, short events, Timeout timeout);

}  // namespace vc::platform
