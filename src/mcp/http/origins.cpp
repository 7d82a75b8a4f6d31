#include "src/mcp/http/origins.h"

#include <algorithm>
#include <string>

#include "base/text/strings.h"
#include "platform/address.h"
#include "src/net/server/url.h"

namespace vc::mcp {
namespace {

bool is_local_name(std::string_view host) {
  return equals_ignoring_ascii_case(host, "localhost") || host == "127.0.0.1" || host == "[::1]";
}

bool lists_anyone(const std::vector<std::string>& allowed) {
  return std::ranges::find(allowed, "*") != allowed.end();
}

}  // namespace

bool is_allowed_host(const Site& site, std::string_view host_header) {
  if (site.http.open_to_any_page || lists_anyone(site.http.allowed_hosts)) return true;
  const net::UrlParts given = net::split_url(host_header);
  if (given.authority != host_header || !std::ranges::all_of(given.port, is_digit)) return false;
  const auto is_named_by = [&](std::string_view url) {
    return equals_ignoring_ascii_case(net::split_url(url).host, given.host);
  };
  // An address cannot be rebound, and is how the rest of a network reaches a public listener.
  return is_local_name(given.host) || is_named_by(site.local_url) || is_named_by(site.public_url) ||
         std::ranges::any_of(site.http.allowed_hosts, is_named_by) ||
         (!config::is_loopback_host(site.http.host) && platform::is_ip_address(given.host));
}

bool is_allowed_origin(const Site& site, std::string_view origin, std::string_view host_header) {
  if (site.http.open_to_any_page || lists_anyone(site.http.allowed_origins)) return true;
  const auto is_origin_of = [&](std::string_view url) {
    return equals_ignoring_ascii_case(net::split_url(url).origin, origin);
  };
  const net::UrlParts page = net::split_url(origin);
  const bool is_our_own_port = origin.starts_with("http") && page.path.empty() &&
                               is_local_name(page.host) &&
                               is_local_name(net::split_url(host_header).host) &&
                               page.port == net::split_url(host_header).port;
  return is_our_own_port || is_origin_of(site.public_url) ||
         std::ranges::any_of(site.http.allowed_origins, is_origin_of);
}

void add_cors_headers(const Site& site, const net::RequestHead& head, net::HttpResponse& response) {
  const std::optional<std::string> origin =
      site.http.open_to_any_page ? "*" : head.header("origin");
  if (!origin) return;
  auto& headers = response.headers;
  headers.emplace_back("Access-Control-Allow-Origin", *origin);
  headers.emplace_back("Vary", "Origin");
  headers.emplace_back("Access-Control-Expose-Headers", "Mcp-Session-Id, WWW-Authenticate");
  if (head.method != "OPTIONS") return;
  headers.emplace_back("Access-Control-Allow-Methods", "GET, POST, DELETE, OPTIONS");
  headers.emplace_back("Access-Control-Allow-Headers",
                       "Content-Type, mcp-session-id, Authorization, MCP-Protocol-Version, "
                       "Mcp-Method, Mcp-Name, Last-Event-ID");
  headers.emplace_back("Access-Control-Max-Age", "600");
}

}  // namespace vc::mcp
