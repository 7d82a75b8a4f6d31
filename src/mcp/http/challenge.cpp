#include "src/mcp/http/challenge.h"

#include <fmt/format.h>

#include "base/json.h"
#include "src/net/server/url.h"

namespace vc::mcp {
namespace {

constexpr std::string_view kMetadataPath = "/.well-known/oauth-protected-resource";

void add_challenge(const Site& site, std::string_view parameters, net::HttpResponse& response) {
  std::string challenge = fmt::format("Bearer {}", parameters);
  if (!site.oauth_issuer.empty()) {
    const net::UrlParts url = net::split_url(site.public_url);
    challenge +=
        fmt::format(R"(, resource_metadata="{}{}{}")", url.origin, kMetadataPath, url.path);
  }
  response.headers.emplace_back("WWW-Authenticate", std::move(challenge));
}

}  // namespace

bool is_metadata_path(const Site& site, std::string_view path) {
  if (site.oauth_issuer.empty() || !path.starts_with(kMetadataPath)) return false;
  path.remove_prefix(kMetadataPath.size());
  return path.empty() || path == site.http.endpoint_path ||
         path == net::split_url(site.public_url).path;
}

std::string resource_metadata(const Site& site) {
  return dump_json({{"resource", site.public_url},
                    {"authorization_servers", Json::array({site.oauth_issuer})},
                    {"scopes_supported", {"vault:read", "vault:write", "vault:admin"}},
                    {"bearer_methods_supported", Json::array({"header"})}});
}

net::HttpResponse unauthenticated(const Site& site, const Rejection& rejection) {
  if (rejection.cause == Rejection::Cause::issuer_unreachable) {
    return service_unavailable(fmt::format("{}. Try again later.", rejection.why));
  }
  net::HttpResponse response{401, R"({"error":"Unauthorized"})"};
  std::string parameters = fmt::format(R"(scope="{}")", site.login_scopes);
  if (rejection.cause == Rejection::Cause::invalid_token) {
    parameters = fmt::format(R"(error="invalid_token", error_description="{}", {})", rejection.why,
                             parameters);
  }
  add_challenge(site, parameters, response);
  return response;
}

void add_scope_challenge(const Site& site, std::string_view needed_scopes,
                         net::HttpResponse& response) {
  add_challenge(site, fmt::format(R"(error="insufficient_scope", scope="{}")", needed_scopes),
                response);
}

}  // namespace vc::mcp
