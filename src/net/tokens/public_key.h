#pragma once

#include <memory>
#include <optional>
#include <string>

#include "base/json_fwd.h"

struct evp_pkey_st;

namespace vc::net {

struct Jwt;

// A key that checks RS256 or ES256 signatures. Immutable, and cheap to copy.
class PublicKey {
 public:
  // Empty for a JSON Web Key of another kind or purpose, and for RSA below 2048 bits.
  static std::optional<PublicKey> from_jwk(const Json& jwk);

  const std::string& id() const { return id_; }

  // The key decides the algorithm; a token that names another fails.
  bool has_signed(const Jwt& token) const;

 private:
  std::string id_;
  std::string algorithm_;
  std::shared_ptr<evp_pkey_st> key_;
};

}  // namespace vc::net
