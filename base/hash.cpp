#include "base/hash.h"

// The low-level SHA-256 calls skip OpenSSL's provider set-up, which costs milliseconds at start-up.
#define OPENSSL_SUPPRESS_DEPRECATED
#include <openssl/crypto.h>
#include <openssl/evp.h>
#include <openssl/sha.h>

#include <system_error>

#include "base/text/codec.h"

namespace vc {
namespace {

unsigned char* writable_bytes(std::string& text) {
  return reinterpret_cast<unsigned char*>(text.data());
}

}  // namespace

std::string sha256(std::string_view bytes) {
  std::string digest(SHA256_DIGEST_LENGTH, '\0');
  SHA256_CTX context;
  SHA256_Init(&context);
  SHA256_Update(&context, bytes.data(), bytes.size());
  SHA256_Final(writable_bytes(digest), &context);
  return digest;
}

std::string sha256_hex(std::string_view bytes) {
  return hex_encode(sha256(bytes));
}

bool secrets_equal(std::string_view a, std::string_view b) {
  // Comparing digests hides the secret's length too.
  return CRYPTO_memcmp(sha256(a).data(), sha256(b).data(), SHA256_DIGEST_LENGTH) == 0;
}

}  // namespace vc
