#pragma once

#include <chrono>
#include <condition_variable>
#include <cstddef>
#include <functional>
#include <list>
#include <mutex>
#include <optional>

namespace vc::net {

// The open connections. When they are too many, the one that has been idle longest makes room, so
// idle ones never lock a caller out. Any thread may use it.
class Connections {
 public:
  static constexpr std::size_t kMost = 256;

  struct Entry {
    std::function<void()> hang_up;
    bool busy = false;
    bool dismissed = false;
    std::chrono::steady_clock::time_point idle_since = std::chrono::steady_clock::now();
  };
  using Seat = std::list<Entry>::iterator;

  // Empty if all the others are busy.
  std::optional<Seat> admit(std::function<void()> hang_up);
  // Gives whether the connection may go on.
  bool set_busy(Seat seat, bool busy);
  void leave(Seat seat);

  // Hangs up on the idle at once, and on the busy after `grace`.
  void close_all(std::chrono::milliseconds grace);

 private:
  std::mutex mutex_;
  std::condition_variable one_left_;
  std::list<Entry> entries_;
  bool closing_ = false;
};

}  // namespace vc::net
