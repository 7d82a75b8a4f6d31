#pragma once

// One served operation, and its place in a trace (W3C Trace Context).

#include <chrono>
#include <map>
#include <optional>
#include <string>
#include <string_view>

namespace vc::net {

using Attributes = std::map<std::string, std::string>;

// Ids are in lower-case hexadecimal.
struct TraceParent {
  std::string trace_id;
  std::string span_id;
  bool sampled = false;
};

std::optional<TraceParent> parse_traceparent(std::string_view text);

struct Span {
  std::string name;
  std::string trace_id;
  std::string id;
  std::string parent_id;  // empty at the root
  std::chrono::system_clock::time_point start;
  std::chrono::nanoseconds duration{};
  bool failed = false;
  Attributes attributes;  // of few values, since each combination is a series of the metric
  Attributes details;     // on the span only
};

}  // namespace vc::net
