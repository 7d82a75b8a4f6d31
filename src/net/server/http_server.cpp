// cpp-httplib listens, parses, frames and decompresses. We drive each connection's loop, because
// its own drops pipelined requests, and cannot bound a head or make room when it is full.
#include "src/net/server/http_server.h"

#include <fmt/format.h>

#include <array>
#include <future>
#include <list>
#include <utility>

#include "platform/sockets.h"
#include "src/config/log.h"
#include "src/net/server/connections.h"
#include "src/net/server/http_exchange.h"

namespace vc::net {
namespace {

constexpr time_t kSecondsForReader = 15;  // for a client that has stopped reading
constexpr time_t kSecondsToStall = GuardedStream::kStallTime.count();

// The library's handlers serve every connection, each on its own thread.
thread_local HttpExchange* current_exchange = nullptr;

// The library's pool would queue a connection behind streams, which never end.
class ThreadForEach final : public httplib::TaskQueue {
 public:
  explicit ThreadForEach(std::list<std::future<void>>& threads) : threads_(&threads) {}

  bool enqueue(std::function<void()> serve) override {
    threads_->remove_if([](const std::future<void>& thread) {
      return thread.wait_for(std::chrono::seconds(0)) == std::future_status::ready;
    });
    try {
      threads_->push_back(std::async(std::launch::async, std::move(serve)));
    } catch (const std::system_error&) {
      return false;
    }
    return true;
  }
  void shutdown() override {}

 private:
  std::list<std::future<void>>* threads_;
};

void refuse_request(httplib::Stream& client, int status) {
  client.write(fmt::format("HTTP/1.1 {} {}\r\n{}Connection: close\r\nContent-Length: 0\r\n\r\n",
                           status, httplib::status_message(status),
                           status == 503 ? "Retry-After: 1\r\n" : ""));
}

// Ends our side and discards what the client still sends, for a while. Closing with input unread
// would reset the connection, and the client might never see why it was refused.
void linger(socket_t socket) {
  constexpr int kStopSending = 1;  // SHUT_WR, which Windows calls SD_SEND
  ::shutdown(socket, kStopSending);
  httplib::detail::SocketStream rest(socket, 1, 0, 0, 0);
  const auto latest = std::chrono::steady_clock::now() + GuardedStream::kStallTime;
  std::array<char, 32768> discarded;
  while (rest.read(discarded.data(), discarded.size()) > 0 &&
         std::chrono::steady_clock::now() < latest) {
  }
}

class LibraryServer final : public HttpServer, private httplib::Server {
 public:
  explicit LibraryServer(TlsContext tls) : tls_(std::move(tls)) {
    new_task_queue = [this] { return new ThreadForEach(threads_); };
    set_tcp_nodelay(true);
    set_write_timeout(kSecondsForReader);
    // The default is SO_REUSEPORT, under which a second server would silently share the port.
    set_socket_options([](socket_t socket) {
      platform::prepare_to_listen(static_cast<platform::Socket>(socket));
    });
    set_pre_routing_handler([](const httplib::Request&, httplib::Response& response) {
      if (current_exchange->expects_body()) return HandlerResponse::Unhandled;
      current_exchange->respond(response, nullptr);
      return HandlerResponse::Handled;
    });
    Post("/", [](const httplib::Request&, httplib::Response& response,
                 const httplib::ContentReader& reader) {
      current_exchange->respond(response, &reader);
    });
    set_post_routing_handler([](const httplib::Request&, httplib::Response& response) {
      response.headers.erase("Keep-Alive");
      response.headers.erase("Connection");
      if (!current_exchange->reusable()) return response.set_header("Connection", "close");
      response.set_header("Keep-Alive",
                          fmt::format("timeout={}", GuardedStream::kIdleTime.count()));
    });
  }

  bool bind(const std::string& host, int wanted_port) {
    if (host == "localhost") set_address_family(AF_INET);  // which every client tries
    const std::string name = host.starts_with('[') ? host.substr(1, host.size() - 2) : host;
    port_ = wanted_port == 0 ? bind_to_any_port(name) : wanted_port;
    return wanted_port == 0 ? port_ > 0 : bind_to_port(name, wanted_port);
  }

  int port() const override { return port_; }

  void run(HttpHandler handler) override {
    handler_ = std::move(handler);
    listen_after_bind();
    svr_sock_ = 0;  // without one, the library cuts off the replies that are still to be streamed
  }

  void stop_accepting() override {
    wait_until_ready();
    stop();
  }

  void finish(std::chrono::milliseconds grace) override {
    connections_.close_all(grace);
    threads_.clear();
  }

 private:
  bool process_and_close_socket(socket_t socket) override {
    if (const auto seat =
            connections_.admit([socket] { httplib::detail::shutdown_socket(socket); })) {
      try {
        serve(socket, *seat);
      } catch (const std::exception& fault) {
        config::log_line(config::LogLevel::error,
                         fmt::format("A connection failed: {}", fault.what()));
      }
      connections_.leave(*seat);
    } else if (!tls_) {
      httplib::detail::SocketStream client(socket, 0, 0, 0, 0);
      refuse_request(client, 503);
    }
    httplib::detail::close_socket(socket);
    return true;
  }

  void serve(socket_t socket, Connections::Seat seat) {
    if (!tls_) {
      httplib::detail::SocketStream client(socket, kSecondsToStall, 0, kSecondsForReader, 0);
      if (converse(client, seat)) linger(socket);
      return;
    }
    const std::unique_ptr<void, void (*)(void*)> session(
        httplib::tls::create_session(tls_.get(), socket), httplib::tls::free_session);
    if (!httplib::tls::accept_nonblocking(session.get(), socket, kSecondsToStall, 0, nullptr))
      return;
    httplib::detail::SSLSocketStream client(socket, session.get(), kSecondsToStall, 0,
                                            kSecondsForReader, 0);
    if (!converse(client, seat)) return;
    SSL_shutdown(static_cast<SSL*>(session.get()));
    linger(socket);
  }

  // Gives whether the client has yet to read our last answer.
  bool converse(httplib::Stream& client, Connections::Seat seat) {
    while (true) {
      HttpExchange exchange(client, handler_);
      const std::optional<int> refusal = exchange.stream().await_head();
      if (!refusal || (*refusal == 0 && !connections_.set_busy(seat, true))) return false;
      if (*refusal != 0) {
        refuse_request(client, *refusal);
        return true;
      }
      current_exchange = &exchange;
      bool ignored = false;
      const bool written =
          process_request(exchange.stream(), "", 0, "", 0, false, ignored,
                          [&](httplib::Request& request) { exchange.begin(request); });
      current_exchange = nullptr;
      if (!connections_.set_busy(seat, false) || !written) return false;
      if (!exchange.reusable()) return true;
    }
  }

  const TlsContext tls_;
  int port_ = 0;
  HttpHandler handler_;
  Connections connections_;
  std::list<std::future<void>> threads_;
};

}  // namespace

Result<std::unique_ptr<HttpServer>> HttpServer::open(const std::string& host, int port,
                                                     TlsContext tls) {
  auto server = std::make_unique<LibraryServer>(std::move(tls));
  if (server->bind(host, port)) return std::unique_ptr<HttpServer>(std::move(server));
  return Error(Errc::io_error,
               fmt::format("Cannot listen on {} port {}: the port is in use or reserved, or the "
                           "address is not this machine's.",
                           host, port),
               "Choose another address with --host or --port.");
}

}  // namespace vc::net
