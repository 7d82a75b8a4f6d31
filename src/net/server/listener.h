#pragma once

#include <condition_variable>
#include <list>
#include <memory>
#include <mutex>
#include <string>
#include <thread>

#include "base/result.h"
#include "src/net/server/connection.h"
#include "src/net/server/request.h"
#include "src/net/stop_signal.h"

namespace vc::net {

// A listening socket, with a thread for each connection. When it is full, the connection that has
// been idle longest makes room, so idle ones never lock a caller out.
class Listener {
 public:
  static constexpr std::size_t kMostConnections = 256;

  // Port 0 takes a free one. A port that is in use is an error.
  static Result<std::unique_ptr<Listener>> open(const std::string& host, int port, TlsContext tls);

  Listener(int socket, TlsContext tls) : socket_(socket), tls_(std::move(tls)) {}
  Listener(const Listener&) = delete;
  Listener& operator=(const Listener&) = delete;
  ~Listener();

  int port() const;

  // At the signal, stops accepting and calls `on_stop`. Returns once the requests under way are
  // answered, or have had `grace`.
  void run(const HttpHandler& handler, const StopSignal& stop, const std::function<void()>& on_stop,
           std::chrono::milliseconds grace);

 private:
  struct Client {
    int socket;
    bool busy = false;
    bool dismissed = false;
    Deadline idle_since = std::chrono::steady_clock::now();
    std::thread thread{};
  };
  using Clients = std::list<Client>;

  void admit(int socket, const HttpHandler& handler);
  bool make_room();
  void serve(Clients::iterator client, const HttpHandler& handler);
  void join_finished();
  static void dismiss(Client& client);

  int socket_;
  const TlsContext tls_;
  std::mutex mutex_;
  std::condition_variable client_left_;
  Clients clients_;
  Clients finished_;
  bool stopping_ = false;
};

}  // namespace vc::net
