#pragma once

#include <string>

namespace vc::mcp {

struct Response {
  std::string text{};  // one line of JSON; empty if the message gets no answer
  int http_status = 200;
  std::string needed_scopes{};  // with status 403
};

// The way back to a client for one of its messages: all that the protocol knows of a transport.
// Any thread may use it, and a client that has gone is no error.
class Channel {
 public:
  Channel() = default;
  Channel(const Channel&) = delete;
  Channel& operator=(const Channel&) = delete;
  virtual ~Channel() = default;

  // A notification or a request of ours, as one line of JSON.
  virtual void send(std::string message) = 0;

  // Once for each message received, after everything sent on its account.
  virtual void finish(Response response) = 0;
};

}  // namespace vc::mcp
