#pragma once

#include <functional>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <string_view>

#include "base/progress.h"
#include "src/mcp/auth/principal.h"
#include "src/mcp/session/request_trace.h"
#include "src/mcp/session/session.h"
#include "src/mcp/wire/message.h"

namespace vc::mcp {

// The HTTP headers in which a modern request repeats parts of its body.
struct MirroredHeaders {
  std::optional<std::string> version;
  std::optional<std::string> method;
  std::optional<std::string> name;
};

// Where a message came from, as its transport knows it.
struct Peer {
  std::shared_ptr<Session> session;
  std::shared_ptr<Channel> channel;
  Principal principal{};
  std::optional<MirroredHeaders> headers{};  // over HTTP
  bool takes_requests = true;  // whether a request of ours on the channel would reach the client
};

// The name and version that this server goes by.
Json server_identity();

// One request, from its arrival until it is answered or cancelled; after that it sends nothing.
// One thread at a time serves it, and any other may cancel it.
class Exchange {
 public:
  Exchange(Message request, ClientTraits client, Peer peer, net::Telemetry* telemetry);

  const Json& id() const { return request_.id; }
  const Json& params() const { return request_.body; }
  Json& params() { return request_.body; }
  const ClientTraits& client() const { return client_; }
  bool is_modern() const { return client_.revision == Revision::modern; }
  const Principal& principal() const { return peer_.principal; }
  Session& session() const { return *peer_.session; }
  Progress& progress() { return progress_; }

  // For the trace. `name` is that of a listed tool.
  void note_tool(std::string_view name);

  void send(std::string message);
  // Adds the fields that every modern result must have.
  void finish(RpcResult result);
  // Runs `step` unless cancelled. If it throws, the client gets an internal error.
  void attempt(const std::function<void()>& step);

  void cancel();
  // Replaces any earlier hook. It runs at once if the cancellation came first.
  void on_cancel(std::function<void()> hook);

 private:
  Progress::Listener progress_listener();
  void stamp(Json& result) const;
  void close(const RpcResult* result);  // null if cancelled

  Message request_;
  const ClientTraits client_;
  const Peer peer_;
  Progress progress_;

  std::mutex mutex_;
  bool closed_ = false;
  RequestTrace trace_;
  std::function<void()> on_cancel_;
};

}  // namespace vc::mcp
