#pragma once

#include <array>
#include <functional>

namespace vc::net {

// While it lives, SIGTERM and SIGINT make a descriptor readable for good instead of ending the
// process; a second one of a kind does end it. One at a time in a process.
class StopSignal {
 public:
  StopSignal();
  ~StopSignal();
  StopSignal(const StopSignal&) = delete;
  StopSignal& operator=(const StopSignal&) = delete;

  // Sleeps until `descriptor` has input or its end, and gives true; or until the signal.
  bool wait_for_input(int descriptor) const;
  // Runs `work`, and `cancel` on another thread if the signal comes first or meanwhile.
  void run_cancellable(const std::function<void()>& work,
                       const std::function<void()>& cancel) const;

 private:
  std::array<int, 2> pipe_{-1, -1};
};

}  // namespace vc::net
