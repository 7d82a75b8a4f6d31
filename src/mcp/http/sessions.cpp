#include "src/mcp/http/sessions.h"

#include <algorithm>
#include <span>
#include <tuple>
#include <utility>

#include "platform/process.h"

namespace vc::mcp {

void Announcer::send(std::string message) {
  constexpr std::size_t kMostWaiting = 64;
  const std::lock_guard lock(mutex_);
  if (const std::shared_ptr<Outbox> stream = stream_.lock()) {
    stream->send(std::move(message));
  } else if (waiting_.size() < kMostWaiting) {
    waiting_.insert(std::move(message));
  }
}

void Announcer::finish(Response response) {
  const std::lock_guard lock(mutex_);
  if (const std::shared_ptr<Outbox> stream = stream_.lock()) stream->finish(std::move(response));
}

std::shared_ptr<Outbox> Announcer::open_stream() {
  auto stream = std::make_shared<Outbox>();
  const std::lock_guard lock(mutex_);
  if (const std::shared_ptr<Outbox> earlier = stream_.lock()) earlier->finish({});
  for (const std::string& message : std::exchange(waiting_, {})) stream->send(message);
  stream_ = stream;
  return stream;
}

bool Announcer::has_stream() const {
  const std::lock_guard lock(mutex_);
  return !stream_.expired();
}

bool Sessions::Entry::has_expired() const {
  return Clock::now() - last_used > kIdleLifetime && !state.announcer->has_stream();
}

HttpSession Sessions::open(const std::string& principal) {
  auto announcer = std::make_shared<Announcer>();
  HttpSession opened{std::make_shared<Session>(platform::random_hex(16), announcer), announcer};
  std::unique_lock lock(mutex_);
  const std::vector<std::string> ending = sessions_to_end();
  entries_.emplace(opened.session->id(), Entry{opened, principal});
  lock.unlock();
  for (const std::string& id : ending) close(id);
  return opened;
}

std::optional<HttpSession> Sessions::find(std::string_view id, std::string_view principal) {
  const std::lock_guard lock(mutex_);
  const auto found = entries_.find(id);
  if (found == entries_.end()) return std::nullopt;
  Entry& entry = found->second;
  if (entry.principal != principal || entry.has_expired()) return std::nullopt;
  entry.last_used = Clock::now();
  return entry.state;
}

void Sessions::close(const std::string& id) {
  std::unique_lock lock(mutex_);
  const auto entry = entries_.extract(id);
  lock.unlock();
  if (!entry) return;
  on_end_(*entry.mapped().state.session);
  entry.mapped().state.announcer->finish({});
}

std::vector<HttpSession> Sessions::all() const {
  const std::lock_guard lock(mutex_);
  std::vector<HttpSession> sessions;
  sessions.reserve(entries_.size());
  for (const auto& [id, entry] : entries_) sessions.push_back(entry.state);
  return sessions;
}

std::vector<std::string> Sessions::sessions_to_end() const {
  std::vector<std::string> ids;
  std::vector<const Entry*> living;
  std::map<std::string_view, int> owned;
  for (const auto& [id, entry] : entries_) {
    if (entry.has_expired()) {
      ids.push_back(id);
    } else {
      living.push_back(&entry);
      ++owned[entry.principal];
    }
  }
  if (living.size() < kMostSessions) return ids;
  const auto claim_to_stay = [&](const Entry* entry) {
    return std::tuple(-owned[entry->principal], entry->state.announcer->has_stream(),
                      entry->last_used);
  };
  const auto surplus = static_cast<std::ptrdiff_t>(living.size() - kMostSessions + 1);
  std::ranges::nth_element(living, living.begin() + surplus - 1, {}, claim_to_stay);
  for (const Entry* entry : std::span(living.begin(), living.begin() + surplus)) {
    ids.push_back(entry->state.session->id());
  }
  return ids;
}

}  // namespace vc::mcp
