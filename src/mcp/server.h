#pragma once

#include <functional>
#include <memory>
#include <string>

#include "src/mcp/methods/subscriptions.h"
#include "src/mcp/offer.h"
#include "src/mcp/session/exchange.h"
#include "src/mcp/session/workers.h"
#include "src/mcp/tool_host.h"

namespace vc::mcp {

// The protocol in both eras, for any transport. Any thread may use it.
class Server {
 public:
  Server(const ToolHost& host, Offer offer);

  // Never waits for the vault or for a person. Whatever the message, the peer's channel is
  // finished exactly once, now or from another thread.
  void receive(Message message, Peer peer);

  // The client will send no more. Its open questions count as declined, its subscriptions end,
  // and its other calls run on.
  void end_input(Session& session);

  void wait_until_idle() { workers_.wait_until_idle(); }

 private:
  void receive_batch(Json messages, const Peer& peer);
  void receive_notification(const Message& message, const Peer& peer);
  void receive_request(Message request, Peer peer);
  void route(const std::string& method, const std::shared_ptr<Exchange>& exchange);
  bool route_by_era(const std::string& method, const std::shared_ptr<Exchange>& exchange);
  void answer_later(const std::shared_ptr<Exchange>& exchange,
                    RpcResult (*method)(const ToolHost&, const Offer&, Exchange&));
  Json introduction(const Exchange& exchange) const;

  const ToolHost* host_;
  const Offer offer_;
  const std::shared_ptr<net::Telemetry> telemetry_;  // null when off
  Subscriptions subscriptions_;
  Workers workers_;  // last, so that its tasks end first
};

}  // namespace vc::mcp
