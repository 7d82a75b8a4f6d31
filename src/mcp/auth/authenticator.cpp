#include "src/mcp/auth/authenticator.h"

#include <algorithm>

#include "base/hash.h"
#include "src/net/tokens/jwt.h"

namespace vc::mcp {

std::variant<Principal, Rejection> Authenticator::authenticate(std::string_view token) {
  const config::AuthMode mode = options_.mode.value_or(config::AuthMode::none);
  const bool has_fixed_token = !options_.token.empty();
  if (mode == config::AuthMode::none && !has_fixed_token) return Principal{};
  if (token.empty()) return Rejection{Rejection::Cause::no_token, "A bearer token is required"};
  // Digests, so that not even the length shows in the time taken.
  if (has_fixed_token && secrets_equal(sha256(token), sha256(options_.token))) {
    return Principal{.name = "fixed token"};
  }

  const std::optional<net::Jwt> jwt =
      mode == config::AuthMode::none ? std::nullopt : net::split_jwt(token);
  if (!jwt) return Rejection{.why = "The token is not valid"};
  if (const std::optional<Rejection> rejection = check_signature(*jwt)) return *rejection;
  const std::string_view fault = net::fault_in_claims(
      jwt->claims, {options_.issuer_url, options_.audience, mode == config::AuthMode::oauth});
  if (!fault.empty()) return Rejection{.why = fault};

  Principal principal = net::principal_of(*jwt);
  if (options_.disable_scope_checks) principal.scopes.reset();
  return principal;
}

std::optional<Rejection> Authenticator::check_signature(const net::Jwt& token) {
  bool genuine = false;
  if (options_.mode == config::AuthMode::jwt) {
    genuine = token.algorithm == "HS256" &&
              secrets_equal(token.signature, hmac_sha256(options_.secret_key, token.signed_text));
  } else if (token.algorithm == "RS256" || token.algorithm == "ES256") {
    const std::optional<std::vector<net::PublicKey>> keys = keys_.find(token.key_id);
    if (!keys) {
      return Rejection{Rejection::Cause::issuer_unreachable, "The issuer's keys are out of reach"};
    }
    genuine = std::ranges::any_of(*keys,
                                  [&](const net::PublicKey& key) { return key.has_signed(token); });
  }
  if (genuine) return std::nullopt;
  return Rejection{.why = "The token's signature is not valid"};
}

}  // namespace vc::mcp
