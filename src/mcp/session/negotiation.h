// What a client says of itself and what it is told in return, in both eras.
#pragma once

#include <optional>

#include "src/mcp/session/exchange.h"

namespace vc::mcp {

// From the params of `initialize`. An unknown revision gets the newest legacy one.
ClientTraits legacy_client(const Json& params);
ClientTraits modern_client(const Json& params);

// Why a modern request cannot be served, if there is a reason short of its method being unknown.
std::optional<RpcError> check_modern_request(const Message& request,
                                             const std::optional<MirroredHeaders>& headers);

}  // namespace vc::mcp
