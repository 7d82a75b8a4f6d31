#pragma once

#include <atomic>
#include <chrono>
#include <cstddef>
#include <functional>
#include <mutex>
#include <string_view>

#include "base/result.h"

namespace vc {

// A long call's line to its caller: reports go out, a cancellation comes in. Any thread may use it.
// A default-constructed one reports to nobody.
class Progress {
 public:
  // `position` rises strictly over the whole call, whatever its stages report.
  using Listener = std::function<void(double position, double total, std::string_view stage)>;

  Progress() = default;
  explicit Progress(Listener listener) : listener_(std::move(listener)) {}

  // Cheap enough for a loop: the listener hears of it ten times a second at most.
  void report(std::string_view stage, std::size_t done, std::size_t total) const;

  void cancel() { cancelled_ = true; }
  bool cancelled() const { return cancelled_; }
  // `cancelled` once the caller has given up.
  Result<void> check() const;

 private:
  struct Reported {
    std::chrono::steady_clock::time_point time = std::chrono::steady_clock::now();
    std::size_t earlier_stages = 0;
    std::size_t position = 0;
  };

  Listener listener_;
  std::atomic<bool> cancelled_ = false;
  mutable std::mutex mutex_;
  mutable Reported last_;
};

}  // namespace vc
