#pragma once

#include <chrono>
#include <cstddef>
#include <optional>
#include <string>

#include "src/net/server/library.h"
#include "src/net/server/request.h"

namespace vc::net {

// One request's bytes on their way to the library, under the limits that it lacks: a size and a
// deadline for the head as a whole, and for the body a least speed and a bound on its framing.
class GuardedStream final : public httplib::Stream {
 public:
  static constexpr std::chrono::seconds kIdleTime{60};
  static constexpr std::chrono::seconds kStallTime{5};

  explicit GuardedStream(httplib::Stream& client) : client_(&client) {}

  // Waits for a whole head, which is then all that can be read. Gives 0 if one came, the status
  // that refuses it, or nothing if the client has gone.
  std::optional<int> await_head();
  // Lets the library read on until it yields more of the body.
  void allow_framing();
  // The library would otherwise go on to read all of a body that was refused.
  void allow_nothing() { allowance_ = 0; }
  void start_clock() { deadline_ = std::chrono::steady_clock::now() + kStallTime; }
  BodyFault fault() const { return fault_; }

  ssize_t read(char* into, std::size_t room) override;
  ssize_t write(const char* bytes, std::size_t size) override {
    return client_->write(bytes, size);
  }
  bool is_readable() const override { return true; }
  bool wait_readable() const override { return true; }
  bool wait_writable() const override { return client_->wait_writable(); }
  bool is_peer_alive() const override { return client_->is_peer_alive(); }
  void get_remote_ip_and_port(std::string& /*ip*/, int& /*port*/) const override {}
  void get_local_ip_and_port(std::string& /*ip*/, int& /*port*/) const override {}
  socket_t socket() const override { return client_->socket(); }
  time_t duration() const override { return 0; }

 private:
  std::size_t receive(char* into, std::size_t room);

  httplib::Stream* client_;
  std::string head_;
  std::size_t head_read_ = 0;
  std::size_t allowance_ = 0;
  std::size_t body_read_ = 0;
  std::chrono::steady_clock::time_point deadline_;
  BodyFault fault_ = BodyFault::none;
};

}  // namespace vc::net
