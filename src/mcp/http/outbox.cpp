#include "src/mcp/http/outbox.h"

#include <utility>

namespace vc::mcp {

void Outbox::send(std::string message) {
  // Reached only by a client that has stopped reading, and is about to be dropped.
  constexpr std::size_t kMostWaitingMessages = 20'000;
  {
    const std::lock_guard lock(mutex_);
    if (contents_.messages.size() >= kMostWaitingMessages) return;
    contents_.messages.push_back(std::move(message));
  }
  changed_.notify_one();
}

void Outbox::finish(Response response) {
  {
    const std::lock_guard lock(mutex_);
    contents_.response = std::move(response);
  }
  changed_.notify_one();
}

Outbox::Contents Outbox::take(std::chrono::milliseconds patience) {
  std::unique_lock lock(mutex_);
  changed_.wait_for(lock, patience,
                    [this] { return contents_.response || !contents_.messages.empty(); });
  return std::exchange(contents_, {});
}

}  // namespace vc::mcp
