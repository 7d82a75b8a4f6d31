#pragma once

#include "src/net/server/body_memory.h"
#include "src/net/server/guarded_stream.h"
#include "src/net/server/request.h"

namespace vc::net {

// One request of a connection, between the library's types and a handler's.
class HttpExchange {
 public:
  HttpExchange(httplib::Stream& client, const HttpHandler& handler)
      : stream_(client), handler_(&handler) {}

  GuardedStream& stream() { return stream_; }
  // Whether another request may follow: nothing of this one is left unread.
  bool reusable() const { return reusable_; }

  // Takes the head, and leaves in `request` only what the library should act on.
  void begin(httplib::Request& request);
  bool expects_body() const { return head_ && head_->method == "POST" && head_->has_body(); }
  // `reader` is null unless a body is expected.
  void respond(httplib::Response& response, const httplib::ContentReader* reader);

 private:
  RequestBody read_body(const httplib::ContentReader& reader);
  BodyFault make_room(std::string& body, std::size_t more);

  GuardedStream stream_;
  const HttpHandler* handler_;
  std::optional<RequestHead> head_;  // empty if the body's length is unclear
  BodyMemory memory_;
  bool keep_alive_ = false;
  bool body_read_ = false;
  bool reusable_ = false;
};

}  // namespace vc::net
