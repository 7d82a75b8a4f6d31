#pragma once

#include <string>
#include <string_view>

#include "src/config/config.h"
#include "src/net/server/request.h"

namespace vc::mcp {

// How the endpoint presents itself, worked out once from the settings.
struct Site {
  Site(const config::Config& config, int bound_port);

  const config::HttpOptions& http;
  std::string local_url;     // the endpoint, where it listens
  std::string public_url;    // the endpoint, as its users enter it
  std::string oauth_issuer;  // empty unless tokens come from one
  std::string login_scopes;
  bool keeps_sessions;
};

// A refusal whose body is a JSON-RPC error without an id.
net::HttpResponse http_refusal(int status, std::string message);
net::HttpResponse method_not_allowed(std::string allowed_methods);
net::HttpResponse service_unavailable(std::string message);

}  // namespace vc::mcp
