#pragma once

#include <chrono>
#include <condition_variable>
#include <mutex>
#include <optional>
#include <string>
#include <vector>

#include "src/mcp/wire/channel.h"

namespace vc::mcp {

// Holds messages from any thread until a connection's thread takes them, so that no call and no
// notification ever waits for a client's socket.
class Outbox final : public Channel {
 public:
  struct Contents {
    std::vector<std::string> messages;
    std::optional<Response> response;  // the end
  };

  void send(std::string message) override;
  void finish(Response response) override;

  // Waits up to `patience` for there to be anything.
  Contents take(std::chrono::milliseconds patience);

 private:
  std::mutex mutex_;
  std::condition_variable changed_;
  Contents contents_;
};

}  // namespace vc::mcp
