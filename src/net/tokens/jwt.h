// JSON Web Tokens in compact form: taking one apart, and checking what it claims.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "base/json.h"
#include "src/mcp/auth/principal.h"

namespace vc::net {

// Not to be believed until its signature has been checked.
struct Jwt {
  std::string algorithm;
  std::string key_id;
  std::string signed_text;
  std::string signature;
  Json claims;
};

std::optional<Jwt> split_jwt(std::string_view token);

// An empty issuer or audience is not checked.
struct ExpectedClaims {
  std::string_view issuer;
  std::string_view audience;
  bool must_expire = true;
};

// What is wrong with the claims, in words that are safe to log; empty if nothing is.
std::string_view fault_in_claims(const Json& claims, const ExpectedClaims& expected);

mcp::Principal principal_of(const Jwt& token);

}  // namespace vc::net
