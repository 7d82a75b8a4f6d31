#include "src/net/tokens/key_set.h"

#include <fmt/format.h>

#include <algorithm>

#include "base/json.h"
#include "src/config/config.h"
#include "src/net/server/url.h"
#include "src/net/web_client.h"

namespace vc::net {
namespace {

constexpr std::chrono::minutes kKeyLifetime{10};  // how long a withdrawn key may still be accepted
constexpr std::chrono::seconds kTimePerFetch{5};
constexpr int kSpareFetches = 2;

Json fetch_from_issuer(const std::string& url, config::LogLevel failure_level) {
  const WebReply reply =
      send_web_request({.url = url,
                        .timeout = std::chrono::seconds(5),
                        .allow_proxy = !config::is_loopback_host(split_url(url).host)},
                       Progress());
  const bool arrived = reply.failure == WebFailure::none && reply.status == 200;
  Json document = arrived ? parse_json(reply.body).value_or({}) : Json();
  if (!document.is_object()) {
    config::log_line(failure_level,
                     fmt::format("Could not fetch {}: {}.", url, describe_failure(reply)));
  }
  return document;
}

}  // namespace

std::optional<std::vector<SigningKey>> KeySet::find(std::string_view key_id) {
  const auto is_known = [&] {
    const auto keys = cached(key_id);
    return keys && !keys->empty();
  };
  if (!is_known()) {
    const std::lock_guard fetching(fetch_mutex_);
    if (!is_known()) refresh();
  } else if (is_old()) {
    // One caller waits for the issuer; the others go on with the keys there are.
    if (const std::unique_lock fetching(fetch_mutex_, std::try_to_lock); fetching) refresh();
  }
  return cached(key_id);
}

std::optional<std::vector<SigningKey>> KeySet::cached(std::string_view key_id) const {
  const std::lock_guard lock(mutex_);
  std::optional<std::vector<SigningKey>> keys = keys_;
  if (keys && !key_id.empty()) {
    std::erase_if(*keys, [&](const SigningKey& key) { return key.id != key_id; });
  }
  return keys;
}

bool KeySet::is_old() const {
  const std::lock_guard lock(mutex_);
  return Clock::now() - fetched_ > kKeyLifetime;
}

void KeySet::refresh() {
  if (fetches_paid_until_ > Clock::now() + kSpareFetches * kTimePerFetch) return;
  const Clock::time_point began = Clock::now();
  if (jwks_uri_.empty()) jwks_uri_ = discover_jwks_uri();
  const Json document =
      jwks_uri_.empty() ? Json() : fetch_from_issuer(jwks_uri_, config::LogLevel::error);
  // Time spent waiting earns no further fetch, or callers would queue for a dead issuer.
  fetches_paid_until_ =
      std::max(fetches_paid_until_, began) + kTimePerFetch + 3 * (Clock::now() - began);
  if (!member(document, "keys").is_array()) return;

  std::vector<SigningKey> keys;
  for (const Json& jwk : member(document, "keys")) {
    if (std::optional<SigningKey> key = SigningKey::from_jwk(jwk)) keys.push_back(*std::move(key));
  }
  const std::lock_guard lock(mutex_);
  keys_ = std::move(keys);
  fetched_ = Clock::now();
}

std::string KeySet::discover_jwks_uri() const {
  UrlParts issuer = split_url(issuer_);
  if (issuer.path.ends_with('/')) issuer.path.remove_suffix(1);
  for (const std::string& url :
       {fmt::format("{}/.well-known/oauth-authorization-server{}", issuer.origin, issuer.path),
        fmt::format("{}{}/.well-known/openid-configuration", issuer.origin, issuer.path)}) {
    const Json metadata = fetch_from_issuer(url, config::LogLevel::debug);
    const std::string_view jwks_uri = string_member(metadata, "jwks_uri");
    if (string_member(metadata, "issuer") == issuer_ && !jwks_uri.empty()) {
      return std::string(jwks_uri);
    }
  }
  config::log_line(
      config::LogLevel::error,
      fmt::format("Found no metadata for the issuer {}. Check that OAUTH_ISSUER_URL is exactly "
                  "its identifier, or set OAUTH_JWKS_URI.",
                  issuer_));
  return {};
}

}  // namespace vc::net
