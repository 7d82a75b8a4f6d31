#pragma once

// Where traces and metrics go, as the standard OTEL_* variables say.

#include <chrono>
#include <map>
#include <string>
#include <vector>

namespace vc::config {

struct OtlpTarget {
  std::string url;                   // empty: this signal is not sent
  std::vector<std::string> headers;  // each as "Name: value"
  std::chrono::milliseconds timeout{10'000};
  std::chrono::milliseconds interval;
};

struct TelemetryOptions {
  bool enabled = false;
  OtlpTarget traces{.interval = std::chrono::seconds(5)};
  OtlpTarget metrics{.interval = std::chrono::seconds(60)};
  std::map<std::string, std::string> resource;
  double sampled_share = 1;
  bool follows_parent = true;  // the caller's choice of sampling comes before `sampled_share`
  std::vector<std::string> warnings;  // of variables that were not followed
};

}  // namespace vc::config
