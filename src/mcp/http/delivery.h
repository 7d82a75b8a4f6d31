#pragma once

#include <functional>
#include <memory>

#include "src/mcp/http/outbox.h"
#include "src/net/server/request.h"

namespace vc::mcp {

// One HTTP response on its way from an outbox to the client, on the connection's thread.
class Delivery {
 public:
  struct Options {
    std::shared_ptr<Outbox> outbox;
    // Asked every `check_interval` while nothing happens. False ends the delivery.
    std::function<bool()> still_wanted;
    std::chrono::milliseconds check_interval;
    // Runs when the delivery is over, however that came about.
    std::function<void()> on_end{};
  };

  explicit Delivery(Options options) : options_(std::move(options)) {}
  Delivery(const Delivery&) = delete;
  Delivery& operator=(const Delivery&) = delete;
  ~Delivery();

  // The response, if it needs no stream: nothing comes before it, and it comes before a proxy
  // would give up. Unless `may_stream`, it never does, and other messages are dropped.
  std::optional<Response> await_lone_response(bool may_stream);

  // Writes everything as server-sent events, the response last.
  void stream(const net::HttpResponse::Write& write);

 private:
  Options options_;
  Outbox::Contents taken_;
};

}  // namespace vc::mcp
