#pragma once

#include <string_view>

namespace vc::platform {

// Whether a URL's host is an IPv4 address, or an IPv6 one in brackets.
bool is_ip_address(std::string_view host);

}  // namespace vc::platform
