#include "src/net/tokens/jwt.h"

#define JWT_DISABLE_PICOJSON
#include <jwt-cpp/traits/nlohmann-json/traits.h>

#include <algorithm>
#include <limits>
#include <variant>

#include "base/time.h"

namespace vc::net {

struct SigningKey::Algorithm {
  std::variant<jwt::algorithm::hs256, jwt::algorithm::rs256, jwt::algorithm::es256> which;
};

namespace {

using Decoded = jwt::decoded_jwt<jwt::traits::nlohmann_json>;

constexpr std::size_t kShortestModulus = 342;  // 2048 bits in base64

template <typename Which>
SigningKey signing_key(std::string id, const std::string& material) {
  return {std::move(id),
          std::make_shared<SigningKey::Algorithm>(SigningKey::Algorithm{Which(material)})};
}

bool has_signed(const SigningKey& key, const Decoded& token) {
  return std::visit(
      [&](const auto& algorithm) {
        if (token.get_algorithm() != algorithm.name()) return false;
        std::error_code mismatch;
        algorithm.verify(token.get_header_base64() + '.' + token.get_payload_base64(),
                         token.get_signature(), mismatch);
        return !mismatch;
      },
      key.algorithm->which);
}

// Not by the library's verifier, whose clock overflows on an expiry such as 9999999999.
std::string_view fault_in_claims(const Json& claims, const ExpectedClaims& expected) {
  // An issuer whose clock runs a little ahead must not make fresh tokens useless.
  constexpr double kClockSkewSeconds = 5;
  const double now = static_cast<double>(now_ms()) / 1000;
  if (expected.must_expire && !claims.contains("exp")) return "The token has no expiry";
  if (claims.contains("exp") && number_member(claims, "exp") <= now) return "The token has expired";
  if (claims.contains("nbf") &&
      number_member(claims, "nbf", std::numeric_limits<double>::max()) > now + kClockSkewSeconds) {
    return "The token is not valid yet";
  }
  if (!expected.issuer.empty() && string_member(claims, "iss") != expected.issuer) {
    return "The token is from another issuer";
  }
  const auto is_ours = [&](const Json& name) { return name == Json(expected.audience); };
  if (!expected.audience.empty() && !is_ours(member(claims, "aud")) &&
      std::ranges::none_of(array_member(claims, "aud"), is_ours)) {
    return "The token is for another audience";
  }
  return {};
}

}  // namespace

std::optional<Jwt> read_jwt(std::string_view token) {
  try {
    const Decoded decoded{std::string(token)};
    Json claims = parse_json(decoded.get_payload()).value_or({});
    // `crit` names extensions that must be understood, and we know none.
    if (decoded.has_header_claim("crit") || !claims.is_object()) return std::nullopt;
    return Jwt{decoded.get_token(), decoded.get_algorithm(),
               decoded.has_key_id() ? decoded.get_key_id() : "", std::move(claims)};
  } catch (const std::exception&) {
    return std::nullopt;
  }
}

SigningKey SigningKey::from_secret(const std::string& secret) {
  return signing_key<jwt::algorithm::hs256>({}, secret);
}

std::optional<SigningKey> SigningKey::from_jwk(const Json& jwk) {
  const auto text = [&](std::string_view name) { return std::string(string_member(jwk, name)); };
  const auto is_for = [&](std::string_view type, std::string_view name) {
    return text("kty") == type && string_member(jwk, "use", "sig") == "sig" &&
           string_member(jwk, "alg", name) == name;
  };
  try {
    if (is_for("RSA", "RS256") && text("n").size() >= kShortestModulus) {
      return signing_key<jwt::algorithm::rs256>(
          text("kid"), jwt::helper::create_public_key_from_rsa_components(text("n"), text("e")));
    }
    if (!is_for("EC", "ES256") || text("crv") != "P-256") return std::nullopt;
    return signing_key<jwt::algorithm::es256>(
        text("kid"),
        jwt::helper::create_public_key_from_ec_components("P-256", text("x"), text("y")));
  } catch (const std::exception&) {
    return std::nullopt;
  }
}

std::string_view fault_in_token(const Jwt& token, const std::vector<SigningKey>& keys,
                                const ExpectedClaims& expected) {
  const Decoded decoded(token.text);
  if (std::ranges::none_of(keys, [&](const SigningKey& key) { return has_signed(key, decoded); })) {
    return "The token's signature is not valid";
  }
  return fault_in_claims(token.claims, expected);
}

}  // namespace vc::net
