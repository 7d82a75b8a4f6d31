#include "src/net/server/connection.h"

#include <openssl/err.h>
#include <openssl/ssl.h>
#include <poll.h>
#include <sys/socket.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <utility>

namespace vc::net {
namespace {

constexpr std::size_t kTransferBytes = std::size_t{32} * 1024;
// For a client that has stopped reading.
constexpr std::chrono::seconds kPatienceWithReader{15};

bool would_block() {
  return errno == EAGAIN || errno == EINTR;
}

}  // namespace

Connection::Connection(int socket, const TlsContext& tls)
    : socket_(socket), tls_(tls ? SSL_new(tls.get()) : nullptr, SSL_free) {
  broken_ = tls && (!tls_ || SSL_set_fd(tls_.get(), socket) != 1);
  if (tls_) SSL_set_accept_state(tls_.get());  // the first read shakes hands
}

Connection::Arrival Connection::receive(Deadline deadline) {
  if (!flush()) return Arrival::closed;
  input_.erase(0, std::exchange(consumed_, 0));
  std::array<char, kTransferBytes> buffer;
  while (true) {
    const Attempt attempt = try_read(buffer.data(), buffer.size());
    input_.append(buffer.data(), attempt.bytes);
    if (attempt.bytes > 0) return Arrival::bytes;
    if (attempt.wait_for == 0) return Arrival::closed;
    if (!wait_for(attempt.wait_for, deadline)) return Arrival::late;
  }
}

bool Connection::peer_gone() {
  return input().size() < kTransferBytes && receive(Deadline()) == Arrival::closed;
}

bool Connection::write(std::string_view bytes) {
  if (output_.size() + bytes.size() > kTransferBytes) return flush() && send_all(bytes);
  output_ += bytes;
  return !broken_;
}

bool Connection::flush() {
  const bool sent = send_all(output_);
  output_.clear();
  return sent;
}

void Connection::linger() {
  if (!flush()) return;
  if (tls_) SSL_shutdown(tls_.get());
  ::shutdown(socket_, SHUT_WR);
  const Deadline latest = deadline_in(std::chrono::seconds(5));
  std::array<char, kTransferBytes> discarded;
  while (wait_for(POLLIN, std::min(latest, deadline_in(std::chrono::seconds(1)))) &&
         ::recv(socket_, discarded.data(), discarded.size(), 0) > 0) {
  }
}

Connection::Attempt Connection::try_read(char* into, std::size_t room) {
  if (tls_) {
    ERR_clear_error();
    return tls_attempt(SSL_read(tls_.get(), into, static_cast<int>(room)));
  }
  const ssize_t count = ::recv(socket_, into, room, 0);
  if (count >= 0) return {static_cast<std::size_t>(count)};
  return would_block() ? Attempt{0, POLLIN} : Attempt{};
}

Connection::Attempt Connection::try_write(std::string_view bytes) {
  if (tls_) {
    ERR_clear_error();
    const auto size = static_cast<int>(std::min(bytes.size(), kTransferBytes));
    return tls_attempt(SSL_write(tls_.get(), bytes.data(), size));
  }
  const ssize_t count = ::send(socket_, bytes.data(), bytes.size(), 0);
  if (count >= 0) return {static_cast<std::size_t>(count)};
  return would_block() ? Attempt{0, POLLOUT} : Attempt{};
}

Connection::Attempt Connection::tls_attempt(int result) const {
  if (result > 0) return {static_cast<std::size_t>(result)};
  const int cause = SSL_get_error(tls_.get(), result);
  if (cause == SSL_ERROR_WANT_READ) return {0, POLLIN};
  return cause == SSL_ERROR_WANT_WRITE ? Attempt{0, POLLOUT} : Attempt{};
}

bool Connection::wait_for(short events, Deadline deadline) const {
  while (true) {
    const auto left =
        std::chrono::ceil<std::chrono::milliseconds>(deadline - std::chrono::steady_clock::now());
    if (left.count() <= 0) return false;
    pollfd watched = {socket_, events, 0};
    const int ready = ::poll(&watched, 1, static_cast<int>(left.count()));
    if (ready >= 0 || errno != EINTR) return ready > 0;
  }
}

bool Connection::send_all(std::string_view bytes) {
  while (!broken_ && !bytes.empty()) {
    const Attempt attempt = try_write(bytes);
    bytes.remove_prefix(attempt.bytes);
    broken_ = attempt.bytes == 0 && (attempt.wait_for == 0 ||
                                     !wait_for(attempt.wait_for, deadline_in(kPatienceWithReader)));
  }
  return !broken_;
}

}  // namespace vc::net
