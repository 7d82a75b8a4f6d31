#include "src/mcp/http/site.h"

#include <fmt/format.h>

#include <utility>

#include "base/text/strings.h"
#include "src/mcp/wire/message.h"

namespace vc::mcp {
namespace {

std::string listening_url(const config::HttpOptions& http, int port) {
  const bool bare_ipv6 = contains(http.host, ":") && !http.host.starts_with('[');
  return fmt::format("{}://{}:{}{}", http.tls_certificate.empty() ? "http" : "https",
                     bare_ipv6 ? '[' + http.host + ']' : http.host, port, http.endpoint_path);
}

std::string endpoint_behind_proxy(const config::HttpOptions& http) {
  std::string_view url = http.public_url;
  while (url.ends_with('/')) url.remove_suffix(1);
  return std::string(url) + (url.ends_with(http.endpoint_path) ? "" : http.endpoint_path);
}

// Clients ask the issuer for exactly what the first challenge names, and few ask again for more.
std::string scopes_for_listed_tools(const config::Config& config) {
  if (config.vault.scopes.read_only) return "vault:read";
  return config.enable_commands ? "vault:read vault:write vault:admin" : "vault:read vault:write";
}

}  // namespace

Site::Site(const config::Config& config, int bound_port)
    : http(config.http),
      local_url(listening_url(http, bound_port)),
      public_url(http.public_url.empty() ? local_url : endpoint_behind_proxy(http)),
      oauth_issuer(config.auth.mode == config::AuthMode::oauth ? config.auth.issuer_url : ""),
      login_scopes(scopes_for_listed_tools(config)),
      keeps_sessions(http.session_mode != config::SessionMode::stateless) {}

net::HttpResponse http_refusal(int status, std::string message) {
  const RpcCode code = status >= 500 ? RpcCode::internal : RpcCode::invalid_request;
  return {status, make_response({}, RpcError{code, std::move(message)}).text};
}

net::HttpResponse method_not_allowed(std::string allowed_methods) {
  net::HttpResponse response =
      http_refusal(405, fmt::format("Method not allowed: use {}.", allowed_methods));
  response.headers.emplace_back("Allow", std::move(allowed_methods));
  return response;
}

net::HttpResponse service_unavailable(std::string message) {
  net::HttpResponse response = http_refusal(503, std::move(message));
  response.headers.emplace_back("Retry-After", "2");
  return response;
}

}  // namespace vc::mcp
