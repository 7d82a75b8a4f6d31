#pragma once

#include <chrono>
#include <map>
#include <memory>
#include <mutex>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "src/mcp/http/outbox.h"
#include "src/mcp/session/session.h"

namespace vc::mcp {

// A session's notifications. They go to its newest GET stream; a few wait while there is none.
class Announcer final : public Channel {
 public:
  void send(std::string message) override;
  // Ends the stream.
  void finish(Response response) override;

  std::shared_ptr<Outbox> open_stream();
  bool has_stream() const;

 private:
  mutable std::mutex mutex_;
  std::weak_ptr<Outbox> stream_;
  std::set<std::string> waiting_;
};

struct HttpSession {
  std::shared_ptr<Session> session;
  std::shared_ptr<Announcer> announcer;
};

// The legacy sessions, each tied to the principal that opened it. Any thread may use it.
class Sessions {
 public:
  static constexpr std::size_t kMostSessions = 1024;
  static constexpr std::chrono::hours kIdleLifetime{24};

  // `on_end` is called for each session that ends, whatever the cause.
  explicit Sessions(std::function<void(Session&)> on_end) : on_end_(std::move(on_end)) {}

  // When full, the least used session of whoever has the most makes room.
  HttpSession open(const std::string& principal);
  // Someone else's session is as unknown as one that never was.
  std::optional<HttpSession> find(std::string_view id, std::string_view principal);
  void close(const std::string& id);

  std::vector<HttpSession> all() const;

 private:
  using Clock = std::chrono::steady_clock;

  struct Entry {
    HttpSession state;
    std::string principal;
    Clock::time_point last_used = Clock::now();

    bool has_expired() const;
  };

  std::vector<std::string> sessions_to_end() const;

  const std::function<void(Session&)> on_end_;
  mutable std::mutex mutex_;
  std::map<std::string, Entry, std::less<>> entries_;
};

}  // namespace vc::mcp
