#include "platform/address.h"

#include <ws2tcpip.h>

#include <string>

namespace vc::platform {

bool is_ip_address(std::string_view host) {
  const bool bracketed = host.starts_with('[') && host.ends_with(']');
  const std::string address(bracketed ? host.substr(1, host.size() - 2) : host);
  in6_addr parsed{};
  return ::inet_pton(bracketed ? AF_INET6 : AF_INET, address.c_str(), &parsed) == 1;
}

}  // namespace vc::platform
