#pragma once

#include <chrono>
#include <mutex>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "src/net/tokens/jwt.h"

namespace vc::net {

// An OAuth issuer's signing keys: fetched on first use, again when they are old, and again for a
// key id that is new. No number of bad tokens makes us hammer the issuer. Any thread may use it.
class KeySet {
 public:
  // Without `jwks_uri`, the issuer's metadata is asked for it.
  KeySet(std::string issuer, std::string jwks_uri)
      : issuer_(std::move(issuer)), jwks_uri_(std::move(jwks_uri)) {}

  // The keys with that id, or all for none. Empty if the issuer has never been reached.
  std::optional<std::vector<SigningKey>> find(std::string_view key_id);

 private:
  using Clock = std::chrono::steady_clock;

  std::optional<std::vector<SigningKey>> cached(std::string_view key_id) const;
  bool is_old() const;
  void refresh();
  std::string discover_jwks_uri() const;

  const std::string issuer_;

  std::mutex fetch_mutex_;  // guards the next two
  std::string jwks_uri_;
  Clock::time_point fetches_paid_until_ = Clock::now();

  mutable std::mutex mutex_;
  std::optional<std::vector<SigningKey>> keys_;
  Clock::time_point fetched_;
};

}  // namespace vc::net
