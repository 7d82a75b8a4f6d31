#pragma once

#include <condition_variable>
#include <future>
#include <mutex>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "base/progress.h"
#include "src/config/telemetry_options.h"
#include "src/net/telemetry/otlp.h"

namespace vc::net {

// Gathers spans and their durations, and sends them to a collector from a thread of its own. What
// the collector does not take is dropped, so it can delay no caller. Any thread may use it.
class Telemetry {
 public:
  Telemetry(config::TelemetryOptions options, std::string metric_name);
  // Gives what is unsent half a second.
  ~Telemetry();

  // Sets the span's ids. Its duration is counted whether it is sampled or not.
  void record(Span span, const std::optional<TraceParent>& parent);

 private:
  using Clock = std::chrono::steady_clock;

  bool is_sampled(const Span& span, const std::optional<TraceParent>& parent) const;
  void export_until_closed();
  void export_spans();
  void export_metric();
  void post(const config::OtlpTarget& target, std::string body);

  config::TelemetryOptions options_;
  Progress abandoned_;
  std::set<std::string> failing_urls_;  // the exporter's alone; each outage is logged once

  std::mutex mutex_;
  std::condition_variable woken_;
  std::vector<Span> spans_;
  DurationMetric metric_;
  std::optional<Clock::time_point> closes_at_;

  std::future<void> exporter_;  // last, so that it ends first
};

}  // namespace vc::net
