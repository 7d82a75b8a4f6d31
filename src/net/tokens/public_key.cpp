#include "src/net/tokens/public_key.h"

#include <openssl/core_names.h>
#include <openssl/ec.h>
#include <openssl/evp.h>
#include <openssl/param_build.h>

#include <string_view>

#include "base/text/codec.h"
#include "src/net/tokens/jwt.h"

namespace vc::net {
namespace {

constexpr std::size_t kCurveNumberBytes = 32;  // P-256
constexpr int kFewestRsaBits = 2048;

template <typename T>
using Owned = std::unique_ptr<T, void (*)(T*)>;

const unsigned char* unsigned_bytes(std::string_view bytes) {
  return reinterpret_cast<const unsigned char*>(bytes.data());
}

Owned<BIGNUM> big_number(std::string_view bytes) {
  return {BN_bin2bn(unsigned_bytes(bytes), static_cast<int>(bytes.size()), nullptr), BN_free};
}

std::string jwk_bytes(const Json& jwk, std::string_view name) {
  return base64_decode(string_member(jwk, name)).value_or("");
}

EVP_PKEY* build_key(const char* type, OSSL_PARAM_BLD* builder) {
  const Owned<OSSL_PARAM> parameters(OSSL_PARAM_BLD_to_param(builder), OSSL_PARAM_free);
  const Owned<EVP_PKEY_CTX> context(EVP_PKEY_CTX_new_from_name(nullptr, type, nullptr),
                                    EVP_PKEY_CTX_free);
  EVP_PKEY* key = nullptr;
  if (parameters && context && EVP_PKEY_fromdata_init(context.get()) == 1) {
    EVP_PKEY_fromdata(context.get(), &key, EVP_PKEY_PUBLIC_KEY, parameters.get());
  }
  return key;
}

EVP_PKEY* rsa_key(const Json& jwk, OSSL_PARAM_BLD* builder) {
  const Owned<BIGNUM> modulus = big_number(jwk_bytes(jwk, "n"));
  const Owned<BIGNUM> exponent = big_number(jwk_bytes(jwk, "e"));
  if (!modulus || !exponent || BN_num_bits(modulus.get()) < kFewestRsaBits) return nullptr;
  OSSL_PARAM_BLD_push_BN(builder, OSSL_PKEY_PARAM_RSA_N, modulus.get());
  OSSL_PARAM_BLD_push_BN(builder, OSSL_PKEY_PARAM_RSA_E, exponent.get());
  return build_key("RSA", builder);
}

EVP_PKEY* curve_key(const Json& jwk, OSSL_PARAM_BLD* builder) {
  const std::string point = '\x04' + jwk_bytes(jwk, "x") + jwk_bytes(jwk, "y");  // uncompressed
  if (string_member(jwk, "kty") != "EC" || string_member(jwk, "crv") != "P-256") return nullptr;
  OSSL_PARAM_BLD_push_utf8_string(builder, OSSL_PKEY_PARAM_GROUP_NAME, "P-256", 0);
  OSSL_PARAM_BLD_push_octet_string(builder, OSSL_PKEY_PARAM_PUB_KEY, point.data(), point.size());
  return build_key("EC", builder);
}

// A token has the two numbers side by side, and OpenSSL wants them in DER.
std::string curve_signature_in_der(std::string_view raw) {
  const Owned<ECDSA_SIG> pair(ECDSA_SIG_new(), ECDSA_SIG_free);
  if (!pair || raw.size() != 2 * kCurveNumberBytes ||
      ECDSA_SIG_set0(pair.get(), big_number(raw.substr(0, kCurveNumberBytes)).release(),
                     big_number(raw.substr(kCurveNumberBytes)).release()) != 1) {
    return {};
  }
  std::string der(3 * kCurveNumberBytes, '\0');
  auto* end = reinterpret_cast<unsigned char*>(der.data());
  der.resize(static_cast<std::size_t>(std::max(0, i2d_ECDSA_SIG(pair.get(), &end))));
  return der;
}

}  // namespace

std::optional<PublicKey> PublicKey::from_jwk(const Json& jwk) {
  const bool is_rsa = string_member(jwk, "kty") == "RSA";
  PublicKey key;
  key.id_ = string_member(jwk, "kid");
  key.algorithm_ = is_rsa ? "RS256" : "ES256";
  const Owned<OSSL_PARAM_BLD> builder(OSSL_PARAM_BLD_new(), OSSL_PARAM_BLD_free);
  if (!builder || string_member(jwk, "use", "sig") != "sig" ||
      string_member(jwk, "alg", key.algorithm_) != key.algorithm_) {
    return std::nullopt;
  }
  key.key_.reset((is_rsa ? rsa_key : curve_key)(jwk, builder.get()), EVP_PKEY_free);
  if (!key.key_) return std::nullopt;
  return key;
}

bool PublicKey::has_signed(const Jwt& token) const {
  if (token.algorithm != algorithm_) return false;
  const std::string signature =
      algorithm_ == "ES256" ? curve_signature_in_der(token.signature) : token.signature;
  const Owned<EVP_MD_CTX> context(EVP_MD_CTX_new(), EVP_MD_CTX_free);
  return context &&
         EVP_DigestVerifyInit(context.get(), nullptr, EVP_sha256(), nullptr, key_.get()) == 1 &&
         EVP_DigestVerify(context.get(), unsigned_bytes(signature), signature.size(),
                          unsigned_bytes(token.signed_text), token.signed_text.size()) == 1;
}

}  // namespace vc::net
