#pragma once

#include <string_view>

namespace vc::net {

// Views into the text that was split. An IPv6 host keeps its brackets.
struct UrlParts {
  std::string_view origin;     // "https://example.com:8443"
  std::string_view authority;  // "example.com:8443"
  std::string_view host;
  std::string_view port;
  std::string_view path;  // all after the authority
};

// Also takes a bare authority, such as a Host header. Checks nothing.
constexpr UrlParts split_url(std::string_view url) {
  constexpr std::size_t kNone = std::string_view::npos;
  const std::size_t scheme_end = url.find("://");
  const std::size_t begin = scheme_end == kNone ? 0 : scheme_end + 3;
  const std::string_view origin = url.substr(0, url.find('/', begin));
  const std::string_view authority = origin.substr(begin);
  const std::size_t colon = authority.ends_with(']') ? kNone : authority.rfind(':');
  return {origin, authority, authority.substr(0, colon),
          colon == kNone ? std::string_view() : authority.substr(colon + 1),
          url.substr(origin.size())};
}

}  // namespace vc::net
