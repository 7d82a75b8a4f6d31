#pragma once

#include <chrono>
#include <optional>

#include "platform/handle.h"

namespace vc::platform {

using Timeout = std::optional<std::chrono::milliseconds>;  // empty: no limit

// Wakes a thread that sleeps in the system. It rings until it is silenced. Safe to use from any
// thread, and `ring` from a signal handler too.
class Bell {
 public:
  Bell();

  // False if the system had no handle to spare: the bell is then never heard.
  bool works() const { return heard_.is_open(); }
  void ring() const;
  void silence() const;
  void wait(Timeout timeout) const;
  const Handle& handle() const { return heard_; }

 private:
  Handle heard_;
  Handle rung_;
};

}  // namespace vc::platform
