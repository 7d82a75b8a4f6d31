#include "src/mcp/session/request_trace.h"

#include <fmt/format.h>

#include <utility>

#include "src/net/telemetry/telemetry.h"

namespace vc::mcp {

std::shared_ptr<net::Telemetry> start_telemetry(const config::TelemetryOptions& options) {
  if (!options.enabled) return nullptr;
  return std::make_shared<net::Telemetry>(options, "mcp.server.operation.duration");
}

RequestTrace::RequestTrace(net::Telemetry* telemetry, const Message& request, Revision revision,
                           bool over_http)
    : telemetry_(telemetry) {
  if (telemetry_ == nullptr) return;
  started_ = std::chrono::steady_clock::now();
  parent_ = net::parse_traceparent(string_member(member(request.body, "_meta"), "traceparent"));
  span_.name = request.method;
  span_.start = std::chrono::system_clock::now();
  span_.attributes = {{"mcp.method.name", request.method},
                      {"mcp.protocol.version", std::string(revision_name(revision))},
                      {"network.transport", over_http ? "tcp" : "pipe"}};
  if (over_http) span_.attributes["network.protocol.name"] = "http";
  // An id that is a string may say anything.
  if (request.id.is_number_integer()) span_.details["jsonrpc.request.id"] = dump_json(request.id);
}

void RequestTrace::note_tool(std::string_view name) {
  if (telemetry_ == nullptr) return;
  span_.name += fmt::format(" {}", name);
  span_.attributes["gen_ai.operation.name"] = "execute_tool";
  span_.attributes["gen_ai.tool.name"] = name;
}

void RequestTrace::note_result(const Message& request, const RpcResult& result) {
  if (const RpcError* error = std::get_if<RpcError>(&result)) {
    const std::string code = std::to_string(static_cast<int>(error->code));
    span_.attributes["error.type"] = span_.attributes["rpc.response.status_code"] = code;
    if (error->code == RpcCode::unknown_method) {
      span_.name = span_.attributes["mcp.method.name"] = "_OTHER";
    }
  } else if (const Json& fields = std::get<Json>(result); bool_member(fields, "isError")) {
    span_.attributes["error.type"] = "tool_error";
    const Json& data = member(member(member(fields, "structuredContent"), "error"), "data");
    if (const std::string_view reason = string_member(data, "reason"); !reason.empty()) {
      span_.details["vaultcarver.error.reason"] = reason;
    }
  } else if (request.method == "prompts/get") {
    const std::string_view name = string_member(request.body, "name");
    span_.name += fmt::format(" {}", name);
    span_.attributes["gen_ai.prompt.name"] = name;
  }
}

void RequestTrace::end(const Message& request, const RpcResult* result) {
  if (telemetry_ == nullptr) return;
  span_.duration = std::chrono::steady_clock::now() - started_;
  if (result != nullptr) {
    note_result(request, *result);
  } else {
    span_.attributes["error.type"] = "cancelled";
  }
  span_.failed = span_.attributes.contains("error.type");
  std::exchange(telemetry_, nullptr)->record(std::move(span_), parent_);
}

}  // namespace vc::mcp
