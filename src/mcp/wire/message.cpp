#include "src/mcp/wire/message.h"

#include <fmt/format.h>

#include <cmath>
#include <utility>

#include "src/mcp/wire/reply.h"

namespace vc::mcp {
namespace {

// A parsed value takes up to 64 bytes, so the size limit alone would admit a gigabyte.
constexpr std::size_t kMostValuesInMessage = 4'000'000;

bool is_request_id(const Json& id) {
  if (id.is_number_float()) return std::trunc(id.get<double>()) == id.get<double>();
  return id.is_string() || id.is_number_integer();
}

Message broken_message(const Json& id, RpcError fault) {
  return {.id = is_request_id(id) ? id : Json(), .fault = std::move(fault)};
}

Message invalid_message(const Json& id, std::string_view why) {
  return broken_message(
      id, {RpcCode::invalid_request, fmt::format("Invalid request: {}.", why), {}, 400});
}

Message unreadable_message(const Outline& outline, const Error& error, int http_status) {
  const Json top = parse_json(outline.text()).value_or({});
  // A reply's id is one of ours, and must not be answered.
  const Json id = member(top, "method").is_string() ? member(top, "id") : Json();
  if (error.code == Errc::limit_exceeded) {
    return broken_message(id, to_rpc_error(RpcCode::invalid_request, error, http_status));
  }
  return broken_message(id, {RpcCode::not_json, "Parse error: " + error.message, {}, http_status});
}

Outline outline_of(std::string_view text) {
  Outline outline;
  outline.feed(text);
  return outline;
}

std::string envelope_text(const Json& id, std::string_view members) {
  std::string text = R"({"jsonrpc":"2.0",)";
  if (!id.is_null()) text += "\"id\":" + dump_json(id) + ',';
  return text += members;
}

}  // namespace

Message parse_message(std::string_view text) {
  if (text.size() > kMostValuesInMessage) {
    const Outline outline = outline_of(text);
    if (outline.values() > kMostValuesInMessage) {
      return unreadable_message(
          outline, limit_error("The request", "4,000,000 JSON values", "Send it in parts."), 400);
    }
  }
  Result<Json> parsed = parse_json(text);
  if (!parsed) return unreadable_message(outline_of(text), parsed.error(), 400);
  if (!parsed->is_array()) return to_message(*std::move(parsed));
  return {.kind = Message::Kind::batch, .body = *std::move(parsed)};
}

Message to_message(Json value) {
  if (!value.is_object()) return invalid_message({}, "a message must be a JSON object");
  const Json id = member(value, "id");
  if (!value.contains("method") && (value.contains("result") || value.contains("error"))) {
    return {.kind = Message::Kind::reply, .id = id, .body = std::move(value["result"])};
  }
  if (string_member(value, "jsonrpc") != "2.0") {
    return invalid_message(id, R"(`jsonrpc` must be "2.0")");
  }
  if (!member(value, "method").is_string()) return invalid_message(id, "`method` must be a string");
  if (value.contains("id") && !is_request_id(id)) {
    return invalid_message(id, "`id` must be a string or an integer");
  }
  Json params = std::move(value["params"]);
  if (!params.is_object() && !params.is_null() && !id.is_null()) {
    return broken_message(id, {RpcCode::invalid_params, "`params` must be an object.", {}, 400});
  }
  return {.kind = id.is_null() ? Message::Kind::notification : Message::Kind::request,
          .id = id,
          .method = std::string(string_member(value, "method")),
          .body = params.is_object() ? std::move(params) : Json::object()};
}

Message oversized_message(const Outline& outline) {
  return unreadable_message(outline, limit_error("The request", "32 MiB", "Send it in parts."),
                            413);
}

bool asks_for_modern_era(const Message& message) {
  return message.method == "server/discover" ||
         !member(member(message.body, "_meta"), kVersionKey).is_null();
}

RpcError to_rpc_error(RpcCode code, const Error& error, int http_status) {
  return {code, error.message, error_to_json(error)["data"], http_status};
}

RpcError invalid_params(std::string message) {
  return {RpcCode::invalid_params, std::move(message)};
}

RpcError scope_refusal(std::string needed_scopes) {
  const Error error(Errc::insufficient_scope, "The token's scopes do not allow this.",
                    fmt::format("Get a token with the scope {}.", needed_scopes));
  RpcError refusal = to_rpc_error(RpcCode::forbidden, error, 403);
  refusal.needed_scopes = std::move(needed_scopes);
  return refusal;
}

Response make_response(const Json& id, const RpcResult& result) {
  if (const Json* value = std::get_if<Json>(&result)) {
    return {envelope_text(id, "\"result\":") + dump_json(*value) + '}'};
  }
  const auto& fault = std::get<RpcError>(result);
  Json error = {{"code", static_cast<int>(fault.code)}, {"message", fault.message}};
  if (!fault.data.is_null()) error["data"] = fault.data;
  return {envelope_text(id, "\"error\":") + dump_json(error) + '}', fault.http_status,
          fault.needed_scopes};
}

std::string request_text(const Json& id, std::string_view method, const Json& params) {
  return envelope_text(id,
                       fmt::format(R"("method":"{}","params":{}}})", method, dump_json(params)));
}

std::string notification_text(std::string_view method, const Json& params) {
  return request_text({}, method, params);
}

}  // namespace vc::mcp
