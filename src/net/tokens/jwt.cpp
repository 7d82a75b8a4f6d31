#include "src/net/tokens/jwt.h"

#include <algorithm>
#include <vector>

#include "base/hash.h"
#include "base/text/codec.h"
#include "base/text/strings.h"

namespace vc::net {
namespace {

// Only the one true spelling, so that a token has no variants.
std::optional<std::string> decode_jwt_part(std::string_view part) {
  std::optional<std::string> bytes = base64_decode(part);
  return bytes && base64url_encode(*bytes) == part ? bytes : std::nullopt;
}

bool names_audience(const Json& claim, std::string_view audience) {
  const auto is_ours = [&](const Json& name) {
    return name.is_string() && name.get_ref<const std::string&>() == audience;
  };
  return is_ours(claim) || (claim.is_array() && std::ranges::any_of(claim, is_ours));
}

void add_claimed_scopes(const Json& claim, std::vector<std::string>& scopes) {
  const Json list = claim.is_array() ? claim : Json::array({claim});
  for (const Json& item : list) {
    if (!item.is_string()) continue;
    for (const std::string_view scope : split_words(item.get_ref<const std::string&>())) {
      scopes.emplace_back(scope);
    }
  }
}

}  // namespace

std::optional<Jwt> split_jwt(std::string_view token) {
  const std::vector<std::string_view> parts = split(token, ".");
  if (parts.size() != 3) return std::nullopt;
  const Json header = parse_json(decode_jwt_part(parts[0]).value_or("")).value_or({});
  Json claims = parse_json(decode_jwt_part(parts[1]).value_or("")).value_or({});
  std::optional<std::string> signature = decode_jwt_part(parts[2]);
  // `crit` names extensions that must be understood, and we know none.
  if (!header.is_object() || header.contains("crit") || !claims.is_object() || !signature) {
    return std::nullopt;
  }
  return Jwt{.algorithm = std::string(string_member(header, "alg")),
             .key_id = std::string(string_member(header, "kid")),
             .signed_text = std::string(token.substr(0, token.rfind('.'))),
             .signature = *std::move(signature),
             .claims = std::move(claims)};
}

std::string_view fault_in_claims(const Json& claims, const ExpectedClaims& expected) {
  // An issuer whose clock runs a little ahead must not make fresh tokens useless.
  constexpr double kClockSkewSeconds = 5;
  const double now = mcp::seconds_since_epoch();
  if (expected.must_expire && !claims.contains("exp")) return "The token has no expiry";
  if (claims.contains("exp") && number_member(claims, "exp") <= now) return "The token has expired";
  if (claims.contains("nbf") &&
      number_member(claims, "nbf", mcp::kNever) > now + kClockSkewSeconds) {
    return "The token is not valid yet";
  }
  if (!expected.issuer.empty() && string_member(claims, "iss") != expected.issuer) {
    return "The token is from another issuer";
  }
  if (!expected.audience.empty() && !names_audience(member(claims, "aud"), expected.audience)) {
    return "The token is for another audience";
  }
  return {};
}

mcp::Principal principal_of(const Jwt& token) {
  const Json& claims = token.claims;
  Json identity = member(claims, "sub");
  if (identity.is_null()) identity = member(claims, "client_id");
  // A token that names nobody shares its sessions with no other.
  if (identity.is_null()) identity = sha256_hex(token.signed_text);

  std::vector<std::string> scopes;
  for (const std::string_view claim : {"scope", "scp", "mcp_tool_scopes"}) {
    add_claimed_scopes(member(claims, claim), scopes);
  }
  return {.name = dump_json(Json::array({member(claims, "iss"), identity})),
          .scopes = std::move(scopes),
          .expires = number_member(claims, "exp", mcp::kNever)};
}

}  // namespace vc::net
