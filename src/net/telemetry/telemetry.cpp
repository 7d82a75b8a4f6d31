#include "src/net/telemetry/telemetry.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "platform/process.h"
#include "src/config/log.h"
#include "src/net/web_client.h"

namespace vc::net {
namespace {

constexpr std::size_t kSpansInABatch = 512;
constexpr std::size_t kMostWaitingSpans = 2048;
constexpr std::chrono::milliseconds kTimeForLastExport{500};

}  // namespace

Telemetry::Telemetry(config::TelemetryOptions options, std::string metric_name)
    : options_(std::move(options)),
      metric_{.name = std::move(metric_name), .start = std::chrono::system_clock::now()} {
  // Clients start several servers, whose cumulative counts must not be taken for one series.
  options_.resource.emplace("service.instance.id", platform::random_hex(16));
  exporter_ = std::async(std::launch::async, [this] { export_until_closed(); });
}

Telemetry::~Telemetry() {
  {
    const std::lock_guard lock(mutex_);
    closes_at_ = Clock::now() + kTimeForLastExport;
  }
  woken_.notify_one();
  exporter_.wait_for(kTimeForLastExport);
  abandoned_.cancel();
}

bool Telemetry::is_sampled(const Span& span, const std::optional<TraceParent>& parent) const {
  if (parent && options_.follows_parent) return parent->sampled;
  // The last 56 bits of a trace's id are random, and 52 fit a double.
  constexpr int kDigits = 13;
  const auto bits = std::stoull(span.trace_id.substr(span.trace_id.size() - kDigits), nullptr, 16);
  return std::ldexp(static_cast<double>(bits), -4 * kDigits) < options_.sampled_share;
}

void Telemetry::record(Span span, const std::optional<TraceParent>& parent) {
  span.trace_id = parent ? parent->trace_id : platform::random_hex(16);
  span.id = platform::random_hex(8);
  if (parent) span.parent_id = parent->span_id;
  const bool is_wanted = !options_.traces.url.empty() && is_sampled(span, parent);

  const std::lock_guard lock(mutex_);
  metric_.series[span.attributes].add(span.duration);
  if (is_wanted && spans_.size() < kMostWaitingSpans) spans_.push_back(std::move(span));
  if (spans_.size() == kSpansInABatch) woken_.notify_one();
}

void Telemetry::export_until_closed() {
  Clock::time_point spans_due = Clock::now() + options_.traces.interval;
  Clock::time_point metric_due = Clock::now() + options_.metrics.interval;
  for (bool closing = false; !closing;) {
    std::unique_lock lock(mutex_);
    const bool woken = woken_.wait_until(lock, std::min(spans_due, metric_due), [&] {
      return closes_at_ || spans_.size() >= kSpansInABatch;
    });
    closing = closes_at_.has_value();
    lock.unlock();
    if (woken || Clock::now() >= spans_due) {
      export_spans();
      spans_due = Clock::now() + options_.traces.interval;
    }
    if (closing || Clock::now() >= metric_due) {
      export_metric();
      metric_due = Clock::now() + options_.metrics.interval;
    }
  }
}

void Telemetry::export_spans() {
  std::unique_lock lock(mutex_);
  const std::vector<Span> spans = std::exchange(spans_, {});
  lock.unlock();
  if (!spans.empty()) post(options_.traces, otlp_traces(options_.resource, spans));
}

void Telemetry::export_metric() {
  std::unique_lock lock(mutex_);
  const DurationMetric metric = metric_;
  lock.unlock();
  if (metric.series.empty() || options_.metrics.url.empty()) return;
  post(options_.metrics, otlp_metrics(options_.resource, metric, std::chrono::system_clock::now()));
}

void Telemetry::post(const config::OtlpTarget& target, std::string body) {
  std::unique_lock lock(mutex_);
  const auto timeout =
      closes_at_ ? std::chrono::floor<std::chrono::milliseconds>(*closes_at_ - Clock::now())
                 : target.timeout;
  lock.unlock();
  if (timeout.count() <= 0) return;
  const WebReply reply = send_web_request({.method = WebMethod::post,
                                           .url = target.url,
                                           .timeout = timeout,
                                           .json_body = std::move(body),
                                           .headers = target.headers},
                                          abandoned_);
  if (reply.failure == WebFailure::none && reply.status / 100 == 2) {
    failing_urls_.erase(target.url);
  } else if (failing_urls_.insert(target.url).second) {
    // Not the address, which may hold a password.
    config::log_line(
        config::LogLevel::warning,
        fmt::format("The collector did not take the {}: {}.",
                    &target == &options_.traces ? "traces" : "metrics", describe_failure(reply)));
  }
}

}  // namespace vc::net
