#pragma once

#include <cstdint>
#include <string_view>
#include <variant>

#include "src/config/config.h"
#include "src/mcp/auth/principal.h"
#include "src/net/tokens/key_set.h"

namespace vc::mcp {

struct Rejection {
  enum class Cause : std::uint8_t { no_token, invalid_token, issuer_unreachable };

  Cause cause = Cause::invalid_token;
  std::string_view why;  // fixed words, with nothing of the token in them
};

// Decides who a bearer token stands for. The fixed token, if one is set, works beside either mode
// and has every scope. Any thread may use it.
class Authenticator {
 public:
  explicit Authenticator(const config::AuthOptions& options)
      : options_(options), keys_(options.issuer_url, options.jwks_uri) {}

  // May wait for the issuer's keys.
  std::variant<Principal, Rejection> authenticate(std::string_view token);

 private:
  std::optional<std::vector<net::SigningKey>> keys_for(const net::Jwt& token);

  const config::AuthOptions options_;
  net::KeySet keys_;
};

}  // namespace vc::mcp
