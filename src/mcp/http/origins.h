// Keeps web pages out. A page on any site can send requests to a loopback port, and with DNS
// rebinding read the replies too; Origin shows the first and Host the second.
#pragma once

#include <string_view>

#include "src/mcp/http/site.h"

namespace vc::mcp {

bool is_allowed_host(const Site& site, std::string_view host_header);
bool is_allowed_origin(const Site& site, std::string_view origin, std::string_view host_header);

// For a request whose origin, if it has one, is allowed.
void add_cors_headers(const Site& site, const net::RequestHead& head, net::HttpResponse& response);

}  // namespace vc::mcp
