#pragma once

#include <functional>

#include "platform/bell.h"

namespace vc::platform {

// While it lives, a request to stop (SIGTERM, Ctrl-C) is noted instead of ending the process; a
// second one of a kind does end it. One at a time in a process.
class StopSignal {
 public:
  StopSignal();
  ~StopSignal();
  StopSignal(const StopSignal&) = delete;
  StopSignal& operator=(const StopSignal&) = delete;

  // Sleeps until `source` has input or its end, and gives true; or until the signal.
  bool wait_for_input(NativeHandle source) const;
  // Runs `work`, and `cancel` on another thread if the signal comes first or meanwhile.
  void run_cancellable(const std::function<void()>& work,
                       const std::function<void()>& cancel) const;

 private:
  Bell bell_;
};

}  // namespace vc::platform
