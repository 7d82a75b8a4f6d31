#include "src/net/telemetry/otlp.h"

#include <fmt/core.h>

#include <algorithm>
#include <numeric>

#include "base/json.h"
#include "src/version.h"

namespace vc::net {
namespace {

constexpr int kServerSpanKind = 2;
constexpr int kErrorStatus = 2;
constexpr int kCumulativeTemporality = 2;

// Like every 64-bit integer in OTLP's JSON, a string.
std::string unix_nanoseconds(std::chrono::system_clock::time_point time,
                             std::chrono::nanoseconds later = {}) {
  return std::to_string(std::chrono::nanoseconds(time.time_since_epoch() + later).count());
}

Json otlp_attributes(const Attributes& attributes) {
  Json list = Json::array();
  for (const auto& [key, value] : attributes) {
    list.push_back({{"key", key}, {"value", {{"stringValue", value}}}});
  }
  return list;
}

// `signal` is Spans or Metrics, and `key` the same in lower case.
std::string otlp_request(const Attributes& resource, std::string_view signal, const char* key,
                         Json items) {
  const Json scoped = {{"scope", {{"name", "vaultcarver"}, {"version", kVersion}}},
                       {key, std::move(items)}};
  const Json of_resource = {{"resource", {{"attributes", otlp_attributes(resource)}}},
                            {fmt::format("scope{}", signal), Json::array({scoped})}};
  return dump_json({{fmt::format("resource{}", signal), Json::array({of_resource})}});
}

}  // namespace

void DurationSeries::add(std::chrono::duration<double> duration) {
  ++counts[std::ranges::lower_bound(kDurationBounds, duration.count()) - kDurationBounds.begin()];
  seconds += duration.count();
}

std::string otlp_traces(const Attributes& resource, const std::vector<Span>& spans) {
  Json list = Json::array();
  for (const Span& span : spans) {
    Attributes attributes = span.attributes;
    attributes.insert(span.details.begin(), span.details.end());
    Json entry = {{"traceId", span.trace_id},
                  {"spanId", span.id},
                  {"name", span.name},
                  {"kind", kServerSpanKind},
                  {"startTimeUnixNano", unix_nanoseconds(span.start)},
                  {"endTimeUnixNano", unix_nanoseconds(span.start, span.duration)},
                  {"attributes", otlp_attributes(attributes)}};
    if (!span.parent_id.empty()) entry["parentSpanId"] = span.parent_id;
    if (span.failed) entry["status"]["code"] = kErrorStatus;
    list.push_back(std::move(entry));
  }
  return otlp_request(resource, "Spans", "spans", std::move(list));
}

std::string otlp_metrics(const Attributes& resource, const DurationMetric& metric,
                         std::chrono::system_clock::time_point now) {
  Json points = Json::array();
  for (const auto& [attributes, series] : metric.series) {
    Json counts = Json::array();
    for (const std::uint64_t count : series.counts) counts.push_back(std::to_string(count));
    points.push_back(
        {{"attributes", otlp_attributes(attributes)},
         {"startTimeUnixNano", unix_nanoseconds(metric.start)},
         {"timeUnixNano", unix_nanoseconds(now)},
         {"count", std::to_string(std::reduce(series.counts.begin(), series.counts.end()))},
         {"sum", series.seconds},
         {"bucketCounts", std::move(counts)},
         {"explicitBounds", kDurationBounds}});
  }
  const Json histogram = {{"aggregationTemporality", kCumulativeTemporality},
                          {"dataPoints", std::move(points)}};
  const Json entry = {{"name", metric.name}, {"unit", "s"}, {"histogram", histogram}};
  return otlp_request(resource, "Metrics", "metrics", Json::array({entry}));
}

}  // namespace vc::net
