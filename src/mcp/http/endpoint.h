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

  net::HttpResponse handle(const net::HttpRequest& request, const Principal& principal);

  // Ends the streams and open questions. Calls run on.
  void stop();
  void cancel_remaining_calls();

 private:
  // A place among the open streams, given up with the last copy.
  using StreamSlot = std::shared_ptr<void>;

  net::HttpResponse post(const net::HttpRequest& request, const Principal& principal);
  net::HttpResponse post_in_session(const net::HttpRequest& request, const Principal& principal,
                                    Message message);
  net::HttpResponse post_alone(const net::HttpRequest& request, const Principal& principal,
                               Message message, Revision revision);
  net::HttpResponse relay(const net::HttpRequest& request, const Principal& principal,
                          Message message, const std::shared_ptr<Session>& session,
                          const StreamSlot& slot = nullptr);
  net::HttpResponse open_stream(const net::HttpRequest& request, const Principal& principal,
                                const HttpSession& session);
  std::variant<HttpSession, net::HttpResponse> find_session(const net::RequestHead& head,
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
