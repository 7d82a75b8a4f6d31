// JSON Web Tokens, on jwt-cpp.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/json.h"

namespace vc::net {

// Not to be believed until fault_in_token has found nothing.
struct Jwt {
  std::string text;
  std::string algorithm;
  std::string key_id;
  Json claims;
};

std::optional<Jwt> read_jwt(std::string_view token);

// The key decides the algorithm; a token that names another fails. Cheap to copy.
struct SigningKey {
  struct Algorithm;

  // HS256.
  static SigningKey from_secret(const std::string& secret);
  // RS256 or ES256. Empty for a key of another kind or purpose, and for RSA below 2048 bits.
  static std::optional<SigningKey> from_jwk(const Json& jwk);

  std::string id;
  std::shared_ptr<const Algorithm> algorithm;
};

// An empty issuer or audience is not checked.
struct ExpectedClaims {
  std::string issuer;
  std::string audience;
  bool must_expire = true;
};

// What is wrong with it, in words that are safe to log; empty if nothing is.
std::string_view fault_in_token(const Jwt& token, const std::vector<SigningKey>& keys,
                                const ExpectedClaims& expected);

}  // namespace vc::net
