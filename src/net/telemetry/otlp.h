#pragma once

// Spans and a histogram of durations, as the bodies of OTLP/HTTP requests in JSON.

#include <array>
#include <cstdint>
#include <vector>

#include "src/net/telemetry/span.h"

namespace vc::net {

// In seconds, as the conventions for MCP advise.
inline constexpr std::array kDurationBounds = {0.01, 0.02, 0.05, 0.1,  0.2,  0.5,   1.0,
                                               2.0,  5.0,  10.0, 30.0, 60.0, 120.0, 300.0};

struct DurationSeries {
  std::array<std::uint64_t, kDurationBounds.size() + 1> counts{};
  double seconds = 0;

  void add(std::chrono::duration<double> duration);
};

// Cumulative since `start`.
struct DurationMetric {
  std::string name;
  std::chrono::system_clock::time_point start;
  std::map<Attributes, DurationSeries> series;
};

std::string otlp_traces(const Attributes& resource, const std::vector<Span>& spans);
std::string otlp_metrics(const Attributes& resource, const DurationMetric& metric,
                         std::chrono::system_clock::time_point now);

}  // namespace vc::net
