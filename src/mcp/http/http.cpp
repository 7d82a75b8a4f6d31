#include "src/mcp/http/http.h"

#include <fmt/format.h>

#include "base/text/strings.h"
#include "platform/stop_signal.h"
#include "src/mcp/http/challenge.h"
#include "src/mcp/http/endpoint.h"
#include "src/mcp/http/origins.h"
#include "src/mcp/server.h"
#include "src/net/server/http_server.h"

namespace vc::mcp {
namespace {

// Short of the ten seconds after which container runtimes kill.
constexpr std::chrono::seconds kTimeToFinishCalls{7};

// All that comes before the protocol. No body is read until a request has passed it.
class RequestGate {
 public:
  RequestGate(const Site& site, const config::AuthOptions& auth, Endpoint& endpoint)
      : site_(&site), authenticator_(auth), endpoint_(&endpoint) {}

  net::HttpResponse handle(const net::HttpRequest& request) {
    const std::string host = request.head.header("host").value_or("");
    if (!is_allowed_host(*site_, host)) {
      return forbid("That Host is not allowed. Name it in MCP_PUBLIC_URL or MCP_ALLOWED_HOSTS.");
    }
    const std::optional<std::string> origin = request.head.header("origin");
    if (origin && !is_allowed_origin(*site_, *origin, host)) {
      return forbid("That Origin is not allowed. Name it in MCP_ALLOWED_ORIGINS.");
    }
    net::HttpResponse response = route(request);
    add_cors_headers(*site_, request.head, response);
    return response;
  }

 private:
  static net::HttpResponse forbid(const std::string& why) {
    config::log_line(config::LogLevel::warning, "Refused a request: " + why);
    return http_refusal(403, why);
  }

  net::HttpResponse route(const net::HttpRequest& request) {
    const net::RequestHead& head = request.head;
    if (head.method == "OPTIONS") return {.status = 204};
    if (head.path == site_->http.endpoint_path) return enter(request);
    const bool asks_health = head.path == "/healthz";
    if (!asks_health && !is_metadata_path(*site_, head.path)) {
      return http_refusal(404, fmt::format("Not found. MCP is at {}.", site_->http.endpoint_path));
    }
    if (head.method != "GET" && head.method != "HEAD") return method_not_allowed("GET");
    return {.json = asks_health ? R"({"status":"ok"})" : resource_metadata(*site_)};
  }

  net::HttpResponse enter(const net::HttpRequest& request) {
    const auto verdict = authenticator_.authenticate(presented_token(request.head));
    if (const auto* principal = std::get_if<Principal>(&verdict)) {
      return endpoint_->handle(request, *principal);
    }
    const auto& rejection = std::get<Rejection>(verdict);
    config::log_line(config::LogLevel::warning,
                     fmt::format("Refused a request: {}.", rejection.why));
    return unauthenticated(*site_, rejection);
  }

  std::string presented_token(const net::RequestHead& head) const {
    constexpr std::string_view kScheme = "Bearer ";
    const std::string header = head.header("authorization").value_or("");
    if (equals_ignoring_ascii_case(header.substr(0, kScheme.size()), kScheme)) {
      return std::string(trim(std::string_view(header).substr(kScheme.size())));
    }
    return site_->http.takes_token_in_url ? head.query_value("token").value_or("") : "";
  }

  const Site* site_;
  Authenticator authenticator_;
  Endpoint* endpoint_;
};

}  // namespace

Result<void> serve_http(Server& server, const config::Config& config,
                        const std::function<void()>& on_ready) {
  const config::HttpOptions& http = config.http;
  net::TlsContext tls;
  if (!http.tls_certificate.empty()) {
    VC_TRY(tls, net::load_tls_context(http.tls_certificate, http.tls_key));
  }
  const platform::StopSignal stop;
  VC_TRY(const std::unique_ptr<net::HttpServer> listener,
         net::HttpServer::open(http.host, http.port, tls));
  const Site site(config, listener->port());
  Endpoint endpoint(server, site);
  RequestGate gate(site, config.auth, endpoint);

  config::log_line(config::LogLevel::info, "Listening on " + site.local_url);
  if (!config.auth.mode && config.auth.token.empty() && !http.public_url.empty()) {
    config::log_line(config::LogLevel::warning,
                     "No token is asked for, so whoever reaches MCP_PUBLIC_URL has the vault. Set "
                     "MCP_AUTH_TOKEN, or MCP_AUTH_MODE=none if the proxy guards it.");
  }
  on_ready();
  const auto handle = [&](const net::HttpRequest& request) { return gate.handle(request); };
  stop.run_cancellable([&] { listener->run(handle); }, [&] { listener->stop_accepting(); });
  endpoint.stop();
  listener->finish(kTimeToFinishCalls);
  endpoint.cancel_remaining_calls();
  server.wait_until_idle();
  config::log_line(config::LogLevel::info, "Stopped");
  return {};
}

}  // namespace vc::mcp
