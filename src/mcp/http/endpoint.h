#pragma once

#include <atomic>
#include <cstddef>
#include <memory>
#include <variant>

#include "src/mcp/auth/principal.h"
#include "src/mcp/http/sessions.h"
#include "src/mcp/http/site.h"

namespace vc::mcp {

class Server;
struct Message;

// Streamable HTTP in both eras, for requests that have been authenticated. It moves messages and
// knows nothing of what they ask for. Any thread may use it.
class Endpoint {
 public:
  // Half the connections, so that streams leave room for calls.
  static constexpr std::size_t kMostStreams = 128;

  Endpoint(Server& server, const Site& site);

  HttpResponse handle(const HttpRequest& request, const Principal& principal);

  // Ends the streams and open questions. Calls run on.
  void stop();
  void cancel_remaining_calls();

 private:
  // A place among the open streams, given up with the last copy.
  using StreamSlot = std::shared_ptr<void>;

  HttpResponse post(const HttpRequest& request, const Principal& principal);
  HttpResponse post_in_session(const HttpRequest& request, const Principal& principal,
                               Message message);
  HttpResponse post_alone(const HttpRequest& request, const Principal& principal, Message message,
                          Revision revision);
  HttpResponse relay(const HttpRequest& request, const Principal& principal, Message message,
                     const std::shared_ptr<Session>& session, const StreamSlot& slot = nullptr);
  HttpResponse open_stream(const HttpRequest& request, const Principal& principal,
                           const HttpSession& session);
  std::variant<HttpSession, HttpResponse> find_session(const RequestHead& head,
                                                       const Principal& principal);
  StreamSlot take_stream_slot();
  void end(Session& session);

  Server* server_;
  const Site* site_;
  Sessions sessions_;
  std::atomic<std::size_t> streams_ = 0;
  std::atomic<bool> stopping_ = false;
};

}  // namespace vc::mcp
