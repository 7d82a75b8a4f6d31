#pragma once

#include "platform/stop_signal.h"

namespace vc::net {

// For a listener that holds its socket as a number.
struct StopSignal : platform::StopSignal {
  bool wait_for_input(int socket) const {
    return platform::StopSignal::wait_for_input(platform::NativeHandle{socket});
  }
};

}  // namespace vc::net
