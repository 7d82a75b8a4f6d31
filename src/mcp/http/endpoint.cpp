#include "src/mcp/http/endpoint.h"

#include <fmt/format.h>

#include <utility>

#include "base/text/strings.h"
#include "src/mcp/http/challenge.h"
#include "src/mcp/http/delivery.h"
#include "src/mcp/server.h"

namespace vc::mcp {
namespace {

// How soon we notice that a client has gone.
constexpr std::chrono::milliseconds kCheckOnCall{100};
constexpr std::chrono::milliseconds kCheckOnStream{500};

bool has_json_body(const net::RequestHead& head) {
  const std::string type = head.header("content-type").value_or("");
  return equals_ignoring_ascii_case(trim(split(type, ";").front()), "application/json");
}

bool has_known_encoding(const net::RequestHead& head) {
  const std::string encoding = head.header("content-encoding").value_or("identity");
  return encoding == "identity" || encoding == "gzip";
}

bool accepts(const net::RequestHead& head, std::string_view type) {
  const std::string accepted = ascii_lower(head.header("accept").value_or("*/*"));
  return contains(accepted, type) || contains(accepted, "*/*");
}

// Empty if the header names a revision that we do not know.
std::optional<Revision> revision_in_header(const net::RequestHead& head) {
  const std::optional<std::string> name = head.header("mcp-protocol-version");
  return name ? find_revision(*name) : Revision::march_2025;
}

net::HttpResponse unsupported_revision() {
  return http_refusal(400, fmt::format("Unsupported MCP-Protocol-Version. Supported: {}.",
                                       join(kRevisionNames, ", ")));
}

net::HttpResponse too_many_streams() {
  return service_unavailable("Too many streams are open. Close one, or try again later.");
}

net::HttpResponse to_http_response(const Site& site, Response response) {
  net::HttpResponse http{response.text.empty() ? 202 : response.http_status,
                         std::move(response.text)};
  if (!response.needed_scopes.empty()) add_scope_challenge(site, response.needed_scopes, http);
  return http;
}

net::HttpResponse event_stream(std::shared_ptr<Delivery> delivery) {
  return {.events = [delivery = std::move(delivery)](const net::HttpResponse::Write& write) {
    delivery->stream(write);
  }};
}

std::variant<Message, net::HttpResponse> read_posted_message(const net::HttpRequest& request) {
  if (!has_json_body(request.head) || !has_known_encoding(request.head)) {
    return http_refusal(415, "Send the body as application/json, plain or with gzip.");
  }
  const net::RequestBody body = request.read_body();
  switch (body.fault) {
    case net::BodyFault::none:
      return parse_message(body.bytes);
    case net::BodyFault::too_large:
      return oversized_message({});
    case net::BodyFault::no_memory:
      return service_unavailable("Too many large requests at once. Try again in a moment.");
    case net::BodyFault::stalled:
      return http_refusal(408, "The body stopped arriving.");
    case net::BodyFault::broken:
      break;
  }
  return http_refusal(400, "The body is cut short, or its chunks or compression are broken.");
}

}  // namespace

Endpoint::Endpoint(Server& server, const Site& site)
    : server_(&server), site_(&site), sessions_([this](Session& session) { end(session); }) {}

net::HttpResponse Endpoint::handle(const net::HttpRequest& request, const Principal& principal) {
  const net::RequestHead& head = request.head;
  if (head.method == "POST") return post(request, principal);
  const std::optional<Revision> revision = revision_in_header(head);
  if (!site_->keeps_sessions || revision == Revision::modern) return method_not_allowed("POST");
  if (head.method != "GET" && head.method != "DELETE")
    return method_not_allowed("GET, POST, DELETE");
  if (!revision) return unsupported_revision();

  auto found = find_session(head, principal);
  if (auto* refusal = std::get_if<net::HttpResponse>(&found)) return std::move(*refusal);
  const HttpSession& session = std::get<HttpSession>(found);
  if (head.method == "GET") return open_stream(request, principal, session);
  sessions_.close(session.session->id());
  return {};
}

void Endpoint::stop() {
  stopping_ = true;
  for (const HttpSession& open : sessions_.all()) {
    server_->end_input(*open.session);
    open.announcer->finish({});
  }
}

void Endpoint::cancel_remaining_calls() {
  for (const HttpSession& open : sessions_.all()) sessions_.close(open.session->id());
}

net::HttpResponse Endpoint::post(const net::HttpRequest& request, const Principal& principal) {
  auto posted = read_posted_message(request);
  if (auto* refusal = std::get_if<net::HttpResponse>(&posted)) return std::move(*refusal);
  Message& message = std::get<Message>(posted);
  if (message.kind == Message::Kind::broken) {
    return to_http_response(*site_, make_response(message.id, message.fault));
  }
  const std::optional<Revision> revision = revision_in_header(request.head);
  if (asks_for_modern_era(message) || revision == Revision::modern) {
    return post_alone(request, principal, std::move(message), Revision::modern);
  }
  if (!revision && message.method != "initialize") return unsupported_revision();
  if (site_->keeps_sessions) return post_in_session(request, principal, std::move(message));
  return post_alone(request, principal, std::move(message), revision.value_or(kNewestLegacy));
}

net::HttpResponse Endpoint::post_in_session(const net::HttpRequest& request,
                                            const Principal& principal, Message message) {
  if (message.kind == Message::Kind::request && message.method == "initialize") {
    const std::shared_ptr<Session> session = sessions_.open(principal.name).session;
    net::HttpResponse response = relay(request, principal, std::move(message), session);
    response.headers.emplace_back("Mcp-Session-Id", session->id());
    return response;
  }
  auto found = find_session(request.head, principal);
  if (auto* refusal = std::get_if<net::HttpResponse>(&found)) return std::move(*refusal);
  return relay(request, principal, std::move(message), std::get<HttpSession>(found).session);
}

net::HttpResponse Endpoint::post_alone(const net::HttpRequest& request, const Principal& principal,
                                       Message message, Revision revision) {
  StreamSlot slot;
  if (revision == Revision::modern && message.method == "subscriptions/listen") {
    slot = take_stream_slot();
    if (!slot) return too_many_streams();
  }
  const auto session = std::make_shared<Session>();
  session->set_client({.revision = revision});
  return relay(request, principal, std::move(message), session, slot);
}

net::HttpResponse Endpoint::relay(const net::HttpRequest& request, const Principal& principal,
                                  Message message, const std::shared_ptr<Session>& session,
                                  const StreamSlot& slot) {
  const net::RequestHead& head = request.head;
  const bool may_stream =
      slot || (!site_->http.replies_only_json && accepts(head, "text/event-stream"));
  // Only a modern client cancels by going away; to a legacy one that may be an accident.
  const bool leaving_cancels = session->client().revision == Revision::modern;
  const auto outbox = std::make_shared<Outbox>();
  const auto delivery = std::make_shared<Delivery>(
      Delivery::Options{.outbox = outbox,
                        .still_wanted =
                            [this, session, slot, principal, gone = request.client_gone] {
                              if (stopping_ || (slot && principal.has_expired()))
                                server_->end_input(*session);
                              return !gone();
                            },
                        .check_interval = slot ? kCheckOnStream : kCheckOnCall,
                        .on_end =
                            [this, session, leaving_cancels] {
                              if (leaving_cancels || stopping_) end(*session);
                            }});

  server_->receive(std::move(message),
                   {.session = session,
                    .channel = outbox,
                    .principal = principal,
                    .headers = MirroredHeaders{head.header("mcp-protocol-version"),
                                               head.header("mcp-method"), head.header("mcp-name")},
                    .takes_requests = may_stream});
  std::optional<Response> response = delivery->await_lone_response(may_stream);
  return response ? to_http_response(*site_, *std::move(response)) : event_stream(delivery);
}

net::HttpResponse Endpoint::open_stream(const net::HttpRequest& request, const Principal& principal,
                                        const HttpSession& session) {
  if (!accepts(request.head, "text/event-stream")) {
    return http_refusal(406, "A GET opens a stream: accept text/event-stream.");
  }
  const StreamSlot slot = take_stream_slot();
  if (!slot) return too_many_streams();
  return event_stream(std::make_shared<Delivery>(Delivery::Options{
      .outbox = session.announcer->open_stream(),
      .still_wanted =
          [this, slot, principal, owner = session.session, gone = request.client_gone] {
            return !stopping_ && !owner->input_ended() && !principal.has_expired() && !gone();
          },
      .check_interval = kCheckOnStream}));
}

std::variant<HttpSession, net::HttpResponse> Endpoint::find_session(const net::RequestHead& head,
                                                                    const Principal& principal) {
  const std::optional<std::string> id = head.header("mcp-session-id");
  if (!id)
    return http_refusal(400, "The Mcp-Session-Id header is missing. Send `initialize` first.");
  if (std::optional<HttpSession> session = sessions_.find(*id, principal.name)) return *session;
  return http_refusal(404, "That session is unknown or has ended. Send `initialize` again.");
}

Endpoint::StreamSlot Endpoint::take_stream_slot() {
  StreamSlot slot(this, [](Endpoint* endpoint) { --endpoint->streams_; });
  return ++streams_ <= kMostStreams ? slot : nullptr;
}

void Endpoint::end(Session& session) {
  session.cancel_all();
  server_->end_input(session);
}

}  // namespace vc::mcp
