#pragma once

#include <chrono>
#include <memory>
#include <string>

#include "base/result.h"
#include "src/net/server/request.h"
#include "src/net/server/tls.h"

namespace vc::net {

// A listening socket, with a thread for each connection.
class HttpServer {
 public:
  // Port 0 takes a free one. A port that is in use is an error.
  static Result<std::unique_ptr<HttpServer>> open(const std::string& host, int port,
                                                  TlsContext tls);
  virtual ~HttpServer() = default;

  virtual int port() const = 0;

  // Accepts connections until another thread calls stop_accepting.
  virtual void run(HttpHandler handler) = 0;
  virtual void stop_accepting() = 0;
  // After run. Returns once the requests under way are answered, or have had `grace`.
  virtual void finish(std::chrono::milliseconds grace) = 0;
};

}  // namespace vc::net
