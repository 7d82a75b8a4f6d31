// JSON-RPC messages, to and from their text.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <variant>

#include "base/json.h"
#include "src/mcp/wire/channel.h"
#include "src/mcp/wire/outline.h"

namespace vc::mcp {

// Keys of `_meta` in the modern era.
inline constexpr std::string_view kVersionKey = "io.modelcontextprotocol/protocolVersion";
inline constexpr std::string_view kCapabilitiesKey = "io.modelcontextprotocol/clientCapabilities";
inline constexpr std::string_view kClientKey = "io.modelcontextprotocol/clientInfo";
inline constexpr std::string_view kServerKey = "io.modelcontextprotocol/serverInfo";
inline constexpr std::string_view kSubscriptionKey = "io.modelcontextprotocol/subscriptionId";

enum class RpcCode : std::int16_t {
  not_json = -32700,
  invalid_request = -32600,
  unknown_method = -32601,
  invalid_params = -32602,
  internal = -32603,
  header_mismatch = -32020,
  unsupported_version = -32022,
  legacy_resource_missing = -32002,
  forbidden = -32005,
};

struct RpcError {
  RpcCode code;
  std::string message;
  Json data{};
  int http_status = 200;
  std::string needed_scopes{};  // with status 403
};

// A method's result, which is an object, or why there is none.
using RpcResult = std::variant<Json, RpcError>;

struct Message {
  enum class Kind : std::uint8_t { request, notification, reply, batch, broken };

  Kind kind = Kind::broken;
  Json id{};  // null unless a request, a reply, or broken with a readable id
  std::string method{};
  Json body{};  // the params object, a reply's result (null for an error), or a batch's array
  RpcError fault{RpcCode::invalid_request, {}};  // why it is broken
};

// These accept anything; what is no message comes back as `broken`.
Message parse_message(std::string_view text);
Message to_message(Json value);
Message oversized_message(const Outline& outline);

// Whether the message stands alone, as in revision 2026-07-28, rather than in a session.
bool asks_for_modern_era(const Message& message);

// With the same `data` that a failed tool call has.
RpcError to_rpc_error(RpcCode code, const Error& error, int http_status = 200);
RpcError invalid_params(std::string message);
RpcError scope_refusal(std::string needed_scopes);

// An `id` that is null is left out.
Response make_response(const Json& id, const RpcResult& result);
std::string request_text(const Json& id, std::string_view method, const Json& params);
std::string notification_text(std::string_view method, const Json& params);

}  // namespace vc::mcp
