#include "src/net/server/connections.h"

#include <utility>

namespace vc::net {
namespace {

void dismiss(Connections::Entry& entry) {
  entry.dismissed = true;
  entry.hang_up();
}

}  // namespace

std::optional<Connections::Seat> Connections::admit(std::function<void()> hang_up) {
  const std::lock_guard lock(mutex_);
  std::size_t present = 0;
  Entry* idlest = nullptr;
  for (Entry& entry : entries_) {
    if (entry.dismissed) continue;
    ++present;
    if (!entry.busy && (idlest == nullptr || entry.idle_since < idlest->idle_since))
      idlest = &entry;
  }
  if (closing_ || (present >= kMost && idlest == nullptr)) return std::nullopt;
  if (present >= kMost) dismiss(*idlest);
  return entries_.insert(entries_.end(), {std::move(hang_up)});
}

bool Connections::set_busy(Seat seat, bool busy) {
  const std::lock_guard lock(mutex_);
  seat->busy = busy;
  seat->idle_since = std::chrono::steady_clock::now();
  return !seat->dismissed && !closing_;
}

void Connections::leave(Seat seat) {
  const std::lock_guard lock(mutex_);
  entries_.erase(seat);
  one_left_.notify_all();
}

void Connections::close_all(std::chrono::milliseconds grace) {
  std::unique_lock lock(mutex_);
  closing_ = true;
  for (Entry& entry : entries_) {
    if (!entry.busy) dismiss(entry);
  }
  one_left_.wait_for(lock, grace, [this] { return entries_.empty(); });
  for (Entry& entry : entries_) dismiss(entry);
}

}  // namespace vc::net
