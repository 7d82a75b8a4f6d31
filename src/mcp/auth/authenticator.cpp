#include "src/mcp/auth/authenticator.h"

#include "base/hash.h"
#include "base/text/strings.h"
#include "src/net/tokens/jwt.h"

namespace vc::mcp {
namespace {

void add_claimed_scopes(const Json& claim, std::vector<std::string>& scopes) {
  const Json list = claim.is_array() ? claim : Json::array({claim});
  for (const Json& item : list) {
    if (!item.is_string()) continue;
    for (const std::string_view scope : split_words(item.get_ref<const std::string&>())) {
      scopes.emplace_back(scope);
    }
  }
}

Principal principal_of(const net::Jwt& token) {
  const Json& claims = token.claims;
  Json identity = member(claims, "sub");
  if (identity.is_null()) identity = member(claims, "client_id");
  // A token that names nobody shares its sessions with no other.
  if (identity.is_null()) identity = sha256_hex(token.text);

  std::vector<std::string> scopes;
  for (const std::string_view claim : {"scope", "scp", "mcp_tool_scopes"}) {
    add_claimed_scopes(member(claims, claim), scopes);
  }
  return {.name = dump_json(Json::array({member(claims, "iss"), identity})),
          .scopes = std::move(scopes),
          .expires = number_member(claims, "exp", kNever)};
}

}  // namespace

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
      mode == config::AuthMode::none ? std::nullopt : net::read_jwt(token);
  if (!jwt) return Rejection{.why = "The token is not valid"};
  const std::optional<std::vector<net::SigningKey>> keys = keys_for(*jwt);
  if (!keys)
    return Rejection{Rejection::Cause::issuer_unreachable, "The issuer's keys are out of reach"};
  const std::string_view fault = net::fault_in_token(
      *jwt, *keys, {options_.issuer_url, options_.audience, mode == config::AuthMode::oauth});
  if (!fault.empty()) return Rejection{.why = fault};

  Principal principal = principal_of(*jwt);
  if (options_.disable_scope_checks) principal.scopes.reset();
  return principal;
}

std::optional<std::vector<net::SigningKey>> Authenticator::keys_for(const net::Jwt& token) {
  if (options_.mode == config::AuthMode::jwt)
    return {{net::SigningKey::from_secret(options_.secret_key)}};
  if (token.algorithm == "RS256" || token.algorithm == "ES256") return keys_.find(token.key_id);
  return std::vector<net::SigningKey>();
}

}  // namespace vc::mcp
