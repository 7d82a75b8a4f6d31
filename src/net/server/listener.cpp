#include "src/net/server/listener.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <netdb.h>
#include <netinet/in.h>
#include <netinet/tcp.h>
#include <sys/socket.h>
#include <unistd.h>

#include <cerrno>
#include <cstring>
#include <system_error>
#include <utility>

#include "src/config/log.h"
#include "src/net/server/conversation.h"

namespace vc::net {
namespace {

void set_socket_option(int socket, int level, int option, int value) {
  ::setsockopt(socket, level, option, &value, sizeof value);
}

void make_nonblocking(int socket) {
  ::fcntl(socket, F_SETFD, FD_CLOEXEC);
  ::fcntl(socket, F_SETFL, O_NONBLOCK);
}

// Without SO_REUSEPORT, under which a second server would silently share the port.
int listen_on(const addrinfo& address) {
  const int socket = ::socket(address.ai_family, address.ai_socktype, address.ai_protocol);
  if (socket < 0) return -1;
  make_nonblocking(socket);
  set_socket_option(socket, SOL_SOCKET, SO_REUSEADDR, 1);
  if (address.ai_family == AF_INET6) set_socket_option(socket, IPPROTO_IPV6, IPV6_V6ONLY, 0);
  if (::bind(socket, address.ai_addr, address.ai_addrlen) == 0 &&
      ::listen(socket, SOMAXCONN) == 0) {
    return socket;
  }
  const int cause = errno;
  ::close(socket);
  errno = cause;
  return -1;
}

Error listen_error(const std::string& host, int port, std::string_view cause) {
  return {Errc::io_error, fmt::format("Cannot listen on {} port {}: {}.", host, port, cause),
          "Choose another address with --host or --port."};
}

}  // namespace

Result<std::unique_ptr<Listener>> Listener::open(const std::string& host, int port,
                                                 TlsContext tls) {
  const bool bracketed = host.starts_with('[') && host.ends_with(']');
  const std::string name = bracketed ? host.substr(1, host.size() - 2) : host;
  addrinfo wanted{};
  wanted.ai_socktype = SOCK_STREAM;
  wanted.ai_family = name == "localhost" ? AF_INET : AF_UNSPEC;  // which every client tries
  addrinfo* found = nullptr;
  const int status = ::getaddrinfo(name.c_str(), std::to_string(port).c_str(), &wanted, &found);
  if (status != 0) return listen_error(host, port, ::gai_strerror(status));
  const std::unique_ptr<addrinfo, void (*)(addrinfo*)> addresses(found, ::freeaddrinfo);
  for (const addrinfo* address = found; address != nullptr; address = address->ai_next) {
    const int socket = listen_on(*address);
    if (socket >= 0) return std::make_unique<Listener>(socket, std::move(tls));
    if (errno == EADDRINUSE) break;
  }
  return listen_error(host, port, std::strerror(errno));
}

Listener::~Listener() {
  if (socket_ >= 0) ::close(socket_);
}

int Listener::port() const {
  sockaddr_in6 address{};  // an IPv4 address has its port in the same place
  socklen_t size = sizeof address;
  ::getsockname(socket_, reinterpret_cast<sockaddr*>(&address), &size);
  return ntohs(address.sin6_port);
}

void Listener::run(const HttpHandler& handler, const StopSignal& stop,
                   const std::function<void()>& on_stop, std::chrono::milliseconds grace) {
  while (stop.wait_for_input(socket_)) {
    if (const int socket = ::accept(socket_, nullptr, nullptr); socket >= 0) {
      admit(socket, handler);
    } else if (errno != EAGAIN && errno != ECONNABORTED) {
      std::this_thread::sleep_for(std::chrono::milliseconds(50));  // out of descriptors or memory
    }
    join_finished();
  }
  ::close(std::exchange(socket_, -1));
  on_stop();

  std::unique_lock lock(mutex_);
  stopping_ = true;
  for (Client& client : clients_) {
    if (!client.busy) dismiss(client);
  }
  client_left_.wait_for(lock, grace, [this] { return clients_.empty(); });
  for (Client& client : clients_) dismiss(client);
  client_left_.wait(lock, [this] { return clients_.empty(); });
  lock.unlock();
  join_finished();
}

void Listener::admit(int socket, const HttpHandler& handler) {
  make_nonblocking(socket);
  set_socket_option(socket, IPPROTO_TCP, TCP_NODELAY, 1);
  const std::lock_guard lock(mutex_);
  if (make_room()) {
    const auto client = clients_.insert(clients_.end(), Client{socket});
    try {
      client->thread = std::thread([this, client, &handler] { serve(client, handler); });
      return;
    } catch (const std::system_error&) {
      clients_.erase(client);
    }
  }
  constexpr std::string_view kFull =
      "HTTP/1.1 503 Service Unavailable\r\nRetry-After: 1\r\nConnection: close\r\n"
      "Content-Length: 0\r\n\r\n";
  if (!tls_) ::send(socket, kFull.data(), kFull.size(), 0);
  ::close(socket);
}

bool Listener::make_room() {
  std::size_t present = 0;
  Client* idlest = nullptr;
  for (Client& client : clients_) {
    if (client.dismissed) continue;
    ++present;
    if (!client.busy && (idlest == nullptr || client.idle_since < idlest->idle_since)) {
      idlest = &client;
    }
  }
  if (present < kMostConnections) return true;
  if (idlest != nullptr) dismiss(*idlest);
  return idlest != nullptr;
}

void Listener::serve(Clients::iterator client, const HttpHandler& handler) {
  try {
    Connection connection(client->socket, tls_);
    converse(connection, handler, [&](bool busy) {
      const std::lock_guard lock(mutex_);
      client->busy = busy;
      client->idle_since = std::chrono::steady_clock::now();
      return !client->dismissed && !stopping_;
    });
  } catch (const std::exception& fault) {
    config::log_line(config::LogLevel::error, fmt::format("A connection failed: {}", fault.what()));
  }
  const std::lock_guard lock(mutex_);
  ::close(client->socket);
  finished_.splice(finished_.end(), clients_, client);
  client_left_.notify_all();
}

void Listener::join_finished() {
  std::unique_lock lock(mutex_);
  Clients finished = std::exchange(finished_, {});
  lock.unlock();
  for (Client& client : finished) client.thread.join();
}

void Listener::dismiss(Client& client) {
  client.dismissed = true;
  ::shutdown(client.socket, SHUT_RDWR);
}

}  // namespace vc::net
