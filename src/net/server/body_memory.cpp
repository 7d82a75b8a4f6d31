#include "src/net/server/body_memory.h"

#include <chrono>
#include <condition_variable>
#include <mutex>

namespace vc::net {
namespace {

constexpr std::chrono::seconds kLongestWaitForMemory{10};

struct SharedBodyMemory {
  std::mutex mutex;
  std::condition_variable freed;
  std::size_t available = 2 * limits::kRequestBytes;
};

SharedBodyMemory& shared_body_memory() {
  static SharedBodyMemory memory;
  return memory;
}

}  // namespace

bool BodyMemory::reserve(std::size_t bytes) {
  SharedBodyMemory& shared = shared_body_memory();
  std::unique_lock lock(shared.mutex);
  if (!shared.freed.wait_for(lock, kLongestWaitForMemory,
                             [&] { return shared.available >= bytes; })) {
    return false;
  }
  shared.available -= bytes;
  held_ += bytes;
  return true;
}

void BodyMemory::keep_only(std::size_t bytes) {
  if (held_ <= bytes) return;
  SharedBodyMemory& shared = shared_body_memory();
  const std::lock_guard lock(shared.mutex);
  shared.available += held_ - bytes;
  held_ = bytes;
  shared.freed.notify_all();
}

}  // namespace vc::net
