// One HTTP request and its response, as a handler sees them.
#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "platform/sockets.h"

namespace vc::net {

// The request line and headers, exactly as sent.
struct RequestHead {
  std::string method;
  std::string path;
  std::string query;
  std::map<std::string, std::string, std::less<>> headers;  // by lower-case name; repeats joined
  std::uint64_t content_length = 0;
  bool chunked = false;

  std::optional<std::string> header(std::string_view lower_case_name) const;
  // Percent-decoded.
  std::optional<std::string> query_value(std::string_view name) const;
  bool has_body() const { return chunked || content_length > 0; }
};

enum class BodyFault : std::uint8_t { none, too_large, no_memory, stalled, broken };

struct RequestBody {
  std::string bytes;  // decompressed
  BodyFault fault = BodyFault::none;
};

struct HttpRequest {
  const RequestHead& head;
  // For a POST, at most once. If the body is left unread, the connection closes after the response.
  std::function<RequestBody()> read_body;
  // Never waits. May be used while the response streams, too.
  std::function<bool()> client_gone;
  platform::Socket connection;
};

struct HttpResponse {
  // Sends at once; false when the client has gone.
  using Write = std::function<bool(std::string_view bytes)>;

  int status = 200;
  std::string json{};
  std::vector<std::pair<std::string, std::string>> headers{};
  std::function<void(const Write&)> events{};  // if set, the body is this text/event-stream
  std::string html{};                          // in place of `json`
};

// Runs on the connection's own thread, so it may wait.
using HttpHandler = std::function<HttpResponse(const HttpRequest&)>;

}  // namespace vc::net
