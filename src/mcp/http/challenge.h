// What a client needs in order to get a token: the OAuth metadata, and WWW-Authenticate headers.
#pragma once

#include <string>
#include <string_view>

#include "src/mcp/auth/authenticator.h"
#include "src/mcp/http/site.h"

namespace vc::mcp {

bool is_metadata_path(const Site& site, std::string_view path);
std::string resource_metadata(const Site& site);

net::HttpResponse unauthenticated(const Site& site, const Rejection& rejection);
void add_scope_challenge(const Site& site, std::string_view needed_scopes,
                         net::HttpResponse& response);

}  // namespace vc::mcp
