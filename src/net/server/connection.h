#pragma once

#include <chrono>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <string>
#include <string_view>

#include "src/net/server/tls.h"

struct ssl_st;

namespace vc::net {

using Deadline = std::chrono::steady_clock::time_point;

inline Deadline deadline_in(std::chrono::milliseconds span) {
  return std::chrono::steady_clock::now() + span;
}

// A client's bytes, buffered both ways, through TLS if there is a context. Nothing here waits
// without a deadline. For one thread; it borrows the socket, which must not block.
class Connection {
 public:
  enum class Arrival : std::uint8_t { bytes, late, closed };

  Connection(int socket, const TlsContext& tls);

  int socket() const { return socket_; }

  std::string_view input() const { return std::string_view(input_).substr(consumed_); }
  void consume(std::size_t count) { consumed_ += count; }
  // Sends what was written, then adds to the input.
  Arrival receive(Deadline deadline);
  bool peer_gone();

  // Small writes are gathered until the next flush, so that a response is one packet.
  bool write(std::string_view bytes);
  bool flush();

  // Ends our side and discards what the client still sends, for a while. Closing with input unread
  // would reset the connection, and the client might never see why it was refused.
  void linger();

 private:
  struct Attempt {
    std::size_t bytes = 0;
    short wait_for = 0;  // poll events; with neither these nor bytes, the connection is over
  };

  Attempt try_read(char* into, std::size_t room);
  Attempt try_write(std::string_view bytes);
  Attempt tls_attempt(int result) const;
  bool wait_for(short events, Deadline deadline) const;
  bool send_all(std::string_view bytes);

  int socket_;
  std::unique_ptr<ssl_st, void (*)(ssl_st*)> tls_;
  std::string input_;
  std::size_t consumed_ = 0;
  std::string output_;
  bool broken_ = false;
};

}  // namespace vc::net
