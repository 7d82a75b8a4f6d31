#include "src/mcp/server.h"

#include <fmt/format.h>

#include <utility>

#include "base/limits.h"
#include "base/text/shorten.h"
#include "base/text/unicode.h"
#include "src/mcp/methods/prompts.h"
#include "src/mcp/methods/tools.h"
#include "src/mcp/session/batch.h"
#include "src/mcp/session/negotiation.h"
#include "src/mcp/tool_host.h"
#include "src/mcp/wire/apps.h"

namespace vc::mcp {
namespace {

// Far more than cores, because calls also wait: for the index, the disk and Obsidian.
constexpr std::size_t kMostCallThreads = 128;

// Some clients cut the instructions at 2 KB.
std::string instructions(const Offer& offer, const config::Config& config) {
  constexpr std::size_t kMostBytes = 2000;
  constexpr std::string_view kEllipsis = "…";
  std::string text = offer.guidance + (offer.guidance.empty() ? "" : "\n\n");
  text += config::describe_policy(config);
  if (text.size() <= kMostBytes) return text;
  return std::string(first_bytes(text, kMostBytes - kEllipsis.size())).append(kEllipsis);
}

bool lists_in_one_page(std::string_view method) {
  return method == "tools/list" || method == "prompts/list" || method == "resources/templates/list";
}

}  // namespace

Server::Server(const ToolHost& host, Offer offer)
    : host_(&host),
      offer_(std::move(offer)),
      telemetry_(start_telemetry(host.config().telemetry)),
      subscriptions_(host.vault(), offer_),
      workers_(kMostCallThreads) {}

void Server::receive(Message message, Peer peer) {
  switch (message.kind) {
    case Message::Kind::request:
      return receive_request(std::move(message), std::move(peer));
    case Message::Kind::batch:
      return receive_batch(std::move(message.body), peer);
    case Message::Kind::broken:
      return peer.channel->finish(make_response(message.id, message.fault));
    case Message::Kind::notification:
      receive_notification(message, peer);
      break;
    case Message::Kind::reply:
      if (message.id.is_number_integer()) {
        peer.session->settle(message.id.get<std::int64_t>(), message.body);
      }
      break;
  }
  peer.channel->finish({});
}

void Server::end_input(Session& session) {
  session.end_input();
  subscriptions_.drop(session);
}

void Server::receive_batch(Json messages, const Peer& peer) {
  if (peer.session->client().revision != Revision::march_2025 || messages.empty() ||
      messages.size() > limits::kBatchSteps) {
    const RpcError refusal{RpcCode::invalid_request,
                           "Invalid request: only revision 2025-03-26 takes an array, of 1 to "
                           "1,000 messages. Send them one by one.",
                           {},
                           400};
    return peer.channel->finish(make_response({}, refusal));
  }
  Peer within_batch = peer;
  within_batch.channel = make_batch_channel(peer.channel, messages.size());
  for (Json& message : messages) receive(to_message(std::move(message)), within_batch);
}

void Server::receive_notification(const Message& message, const Peer& peer) {
  if (message.method == "notifications/cancelled") {
    peer.session->cancel(member(message.body, "requestId"));
  } else if (message.method == "notifications/initialized") {
    subscriptions_.greet(*peer.session, peer.principal);
  }
}

void Server::receive_request(Message request, Peer peer) {
  const bool modern = asks_for_modern_era(request) ||
                      (peer.headers && peer.headers->version == revision_name(Revision::modern));
  if (const auto fault = modern ? check_modern_request(request, peer.headers) : std::nullopt) {
    return peer.channel->finish(make_response(request.id, *fault));
  }
  const std::string method = request.method;
  if (!modern && method == "initialize") peer.session->set_client(legacy_client(request.body));
  ClientTraits client = modern ? modern_client(request.body) : peer.session->client();
  if (!modern && !peer.takes_requests) client.can_ask = false;

  const auto exchange = std::make_shared<Exchange>(std::move(request), std::move(client),
                                                   std::move(peer), telemetry_.get());
  exchange->session().track(exchange);
  exchange->attempt([&] { route(method, exchange); });
}

void Server::route(const std::string& method, const std::shared_ptr<Exchange>& exchange) {
  if (method == "tools/call") return start_tool_call(*host_, workers_, exchange);
  if (lists_in_one_page(method) && !member(exchange->params(), "cursor").is_null()) {
    return exchange->finish(invalid_params("This list has one page. Ask without a cursor."));
  }
  if (method == "tools/list") {
    Json listed = list_tools(*host_, exchange->client().revision);
    if (exchange->client().has_viewer) link_viewer(listed["tools"], offer_.viewer);
    return exchange->finish(std::move(listed));
  }
  if (method == "resources/list") return answer_later(exchange, list_resources);
  if (method == "resources/read") return answer_later(exchange, read_resource);
  if (method == "resources/templates/list") {
    return exchange->finish(list_resource_templates(offer_, *exchange));
  }
  if (method == "completion/complete") return answer_later(exchange, complete_argument);
  if (method == "prompts/list") return exchange->finish(list_prompts(offer_));
  if (method == "prompts/get") return exchange->finish(get_prompt(offer_, exchange->params()));
  if (route_by_era(method, exchange)) return;
  // In the legacy era a 404 would say that the session is gone.
  exchange->finish(RpcError{RpcCode::unknown_method,
                            fmt::format("Method not found: {}.", quote(method)),
                            {},
                            exchange->is_modern() ? 404 : 200});
}

bool Server::route_by_era(const std::string& method, const std::shared_ptr<Exchange>& exchange) {
  const bool modern = exchange->is_modern();
  if (method == (modern ? "server/discover" : "initialize")) {
    exchange->finish(introduction(*exchange));
  } else if (modern && method == "subscriptions/listen") {
    workers_.post(
        [this, exchange] { exchange->attempt([&] { subscriptions_.listen(exchange); }); });
  } else if (!modern && method == "ping") {
    exchange->finish(Json::object());
  } else if (!modern && (method == "resources/subscribe" || method == "resources/unsubscribe")) {
    // In the session's order, so that a write sent afterwards is heard of.
    exchange->session().writes().post(
        workers_, [this, exchange, adds = method == "resources/subscribe"] {
          exchange->attempt([&] {
            exchange->finish(adds ? subscriptions_.subscribe(*exchange)
                                  : subscriptions_.unsubscribe(*exchange));
          });
        });
  } else {
    return false;
  }
  return true;
}

void Server::answer_later(const std::shared_ptr<Exchange>& exchange,
                          RpcResult (*method)(const ToolHost&, const Offer&, Exchange&)) {
  workers_.post([this, exchange, method] {
    exchange->attempt([&] { exchange->finish(method(*host_, offer_, *exchange)); });
  });
}

Json Server::introduction(const Exchange& exchange) const {
  const Revision revision = exchange.client().revision;
  const bool can_announce = exchange.is_modern() || exchange.session().announcements() != nullptr;
  Json capabilities = {{"tools", Json::object()}, {"prompts", Json::object()}};
  if (has_annotations(revision)) capabilities["completions"] = Json::object();
  capabilities["resources"] = can_announce && !offer_.resources.empty()
                                  ? Json{{"subscribe", true}, {"listChanged", true}}
                                  : Json::object();
  if (exchange.client().has_viewer && !offer_.viewer.tools.empty()) {
    capabilities["extensions"][kAppsExtension] = Json::object();
  }

  Json result =
      exchange.is_modern()
          ? Json{{"supportedVersions", Json::array({revision_name(revision)})}}
          : Json{{"protocolVersion", revision_name(revision)}, {"serverInfo", server_identity()}};
  result["capabilities"] = std::move(capabilities);
  result["instructions"] = instructions(offer_, host_->config());
  return result;
}

}  // namespace vc::mcp
