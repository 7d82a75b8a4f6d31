#pragma once

#include <memory>
#include <string>

#include "base/result.h"

struct ssl_ctx_st;

namespace vc::net {

// Null for plain HTTP. Threads may share one.
using TlsContext = std::shared_ptr<ssl_ctx_st>;

// From PEM files: the certificate with its chain, and a key that has no passphrase.
Result<TlsContext> load_tls_context(const std::string& certificate, const std::string& key);

}  // namespace vc::net
