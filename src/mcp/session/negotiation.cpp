#include "src/mcp/session/negotiation.h"

#include <fmt/format.h>

#include "base/text/codec.h"
#include "base/text/unicode.h"
#include "src/mcp/wire/apps.h"

namespace vc::mcp {
namespace {

ClientTraits client_traits(Revision revision, const Json& capabilities, const Json& identity) {
  constexpr std::size_t kLongestName = 100;
  const Json& elicitation = member(capabilities, "elicitation");
  const bool has_forms =
      elicitation.is_object() && (elicitation.empty() || member(elicitation, "form").is_object());
  return {revision, has_forms && has_structured_output(revision),
          std::string(first_characters(string_member(identity, "name"), kLongestName)),
          shows_apps(capabilities)};
}

std::optional<std::string> decode_name_header(std::string_view value) {
  constexpr std::string_view kOpen = "=?base64?";
  constexpr std::string_view kClose = "?=";
  if (!value.starts_with(kOpen) || !value.substr(kOpen.size()).ends_with(kClose)) {
    return std::string(value);
  }
  const std::string_view encoded =
      value.substr(kOpen.size(), value.size() - kOpen.size() - kClose.size());
  std::optional<std::string> decoded = base64_decode(encoded);
  // The decoder is lenient, and a proxy that routes by this header may not be.
  return decoded && base64_encode(*decoded) == encoded ? decoded : std::nullopt;
}

RpcError header_mismatch(std::string_view header, std::string_view field) {
  return {RpcCode::header_mismatch,
          fmt::format("The {} header must be present and equal {} in the body.", header, field),
          {},
          400};
}

std::optional<RpcError> check_routing_headers(const Message& request,
                                              const MirroredHeaders& headers) {
  if (headers.method != request.method) return header_mismatch("Mcp-Method", "the method");
  const bool reads = request.method == "resources/read";
  if (!reads && request.method != "tools/call" && request.method != "prompts/get") return {};
  const std::string_view name = string_member(request.body, reads ? "uri" : "name");
  if (headers.name && decode_name_header(*headers.name) == name) return {};
  return header_mismatch("Mcp-Name", reads ? "the URI" : "the name");
}

}  // namespace

ClientTraits legacy_client(const Json& params) {
  const Revision wanted =
      find_revision(string_member(params, "protocolVersion")).value_or(kNewestLegacy);
  return client_traits(std::min(wanted, kNewestLegacy), member(params, "capabilities"),
                       member(params, "clientInfo"));
}

ClientTraits modern_client(const Json& params) {
  const Json& meta = member(params, "_meta");
  return client_traits(Revision::modern, member(meta, kCapabilitiesKey), member(meta, kClientKey));
}

std::optional<RpcError> check_modern_request(const Message& request,
                                             const std::optional<MirroredHeaders>& headers) {
  const Json& meta = member(request.body, "_meta");
  if (!member(meta, kVersionKey).is_string() || !member(meta, kCapabilitiesKey).is_object()) {
    return RpcError{RpcCode::invalid_params,
                    fmt::format("`params._meta` needs {} and {}.", kVersionKey, kCapabilitiesKey),
                    {},
                    400};
  }
  const std::string_view version = string_member(meta, kVersionKey);
  if (headers && headers->version != version) {
    return header_mismatch("MCP-Protocol-Version", "the protocol version");
  }
  if (const std::string_view served = revision_name(Revision::modern); version != served) {
    return RpcError{RpcCode::unsupported_version,
                    fmt::format("Unsupported protocol version. Use {}, or `initialize` for an "
                                "earlier one.",
                                served),
                    {{"supported", Json::array({served})}, {"requested", version}},
                    400};
  }
  return headers ? check_routing_headers(request, *headers) : std::nullopt;
}

}  // namespace vc::mcp
