#include "src/net/server/tls.h"

#include <fmt/format.h>
#include <openssl/ssl.h>

#include "base/text/unicode.h"

namespace vc::net {

Result<TlsContext> load_tls_context(const std::string& certificate, const std::string& key) {
  TlsContext context(SSL_CTX_new(TLS_server_method()), SSL_CTX_free);
  if (!context || SSL_CTX_use_certificate_chain_file(context.get(), certificate.c_str()) != 1) {
    return Error(Errc::io_error,
                 fmt::format("The TLS certificate {} could not be loaded.", quote(certificate)),
                 "Give a readable PEM file.");
  }
  // OpenSSL would otherwise wait for a passphrase on the terminal.
  SSL_CTX_set_default_passwd_cb(context.get(), [](char*, int, int, void*) { return 0; });
  if (SSL_CTX_use_PrivateKey_file(context.get(), key.c_str(), SSL_FILETYPE_PEM) != 1 ||
      SSL_CTX_check_private_key(context.get()) != 1) {
    return Error(Errc::io_error, fmt::format("The TLS key {} could not be loaded.", quote(key)),
                 "Give a readable PEM file, without a passphrase, that matches the certificate.");
  }
  SSL_CTX_set_min_proto_version(context.get(), TLS1_2_VERSION);
  SSL_CTX_set_options(context.get(), SSL_OP_NO_RENEGOTIATION);
  SSL_CTX_set_mode(context.get(), SSL_MODE_ENABLE_PARTIAL_WRITE | SSL_MODE_RELEASE_BUFFERS);
  return context;
}

}  // namespace vc::net
