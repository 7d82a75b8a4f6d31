#pragma once

#include <chrono>
#include <memory>
#include <optional>
#include <string_view>

#include "src/mcp/wire/message.h"
#include "src/mcp/wire/revision.h"
#include "src/net/telemetry/span.h"

namespace vc::config {
struct TelemetryOptions;
}  // namespace vc::config

namespace vc::net {
class Telemetry;
}  // namespace vc::net

namespace vc::mcp {

// Null unless the options enable it.
std::shared_ptr<net::Telemetry> start_telemetry(const config::TelemetryOptions& options);

// A request as OpenTelemetry's conventions for MCP describe it. It takes only names that are ours:
// arguments, URIs and the words of an error may hold a path or a note's text.
class RequestTrace {
 public:
  // With no `telemetry` it does nothing.
  RequestTrace(net::Telemetry* telemetry, const Message& request, Revision revision,
               bool over_http);

  // `name` is that of a listed tool.
  void note_tool(std::string_view name);
  // Once. `result` is null for a request that was cancelled.
  void end(const Message& request, const RpcResult* result);

 private:
  void note_result(const Message& request, const RpcResult& result);

  net::Telemetry* telemetry_;
  std::chrono::steady_clock::time_point started_;
  std::optional<net::TraceParent> parent_;
  net::Span span_;
};

}  // namespace vc::mcp
