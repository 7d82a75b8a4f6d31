#include "base/progress.h"

#include <algorithm>

namespace vc {

void Progress::report(std::string_view stage, std::size_t done, std::size_t total) const {
  constexpr std::chrono::milliseconds kInterval{100};
  if (!listener_ || cancelled_) return;
  const std::unique_lock lock(mutex_, std::try_to_lock);
  const auto now = std::chrono::steady_clock::now();
  if (!lock || now - last_.time < kInterval) return;
  last_.time = now;
  // A new stage counts from zero again, so it goes on from where the last one stopped.
  if (last_.earlier_stages + done <= last_.position)
    last_.earlier_stages = last_.position + 1 - done;
  last_.position = last_.earlier_stages + done;
  listener_(static_cast<double>(last_.position),
            static_cast<double>(last_.earlier_stages + std::max(total, done)), stage);
}

Result<void> Progress::check() const {
  if (!cancelled_) return {};
  return Error(Errc::cancelled, "The call was cancelled, and nothing was changed.",
               "Call again if it is still wanted.");
}

}  // namespace vc
