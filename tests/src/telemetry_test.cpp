#include "src/cli/settings/telemetry.h"

#include <doctest/doctest.h>

#include "src/net/telemetry/otlp.h"

namespace vc {
namespace {

config::TelemetryOptions telemetry_with(const cli::NamedValues& variables) {
  config::TelemetryOptions options{.enabled = true};
  cli::read_telemetry_variables(variables, options);
  return options;
}

TEST_CASE("where traces and metrics go") {
  const struct {
    cli::NamedValues variables;
    std::string traces, metrics;
  } cases[] = {
      {{}, "http://localhost:4318/v1/traces", "http://localhost:4318/v1/metrics"},
      {{{"OTEL_EXPORTER_OTLP_ENDPOINT", "https://c/base/"}},
       "https://c/base/v1/traces",
       "https://c/base/v1/metrics"},
      {{{"OTEL_EXPORTER_OTLP_TRACES_ENDPOINT", "http://t"}}, "http://t", ""},
      {{{"OTEL_EXPORTER_OTLP_ENDPOINT", "http://c"}, {"OTEL_TRACES_EXPORTER", "none"}},
       "",
       "http://c/v1/metrics"},
      {{{"OTEL_EXPORTER_OTLP_ENDPOINT", "c:4317"}}, "", ""},
  };
  for (const auto& row : cases) {
    const config::TelemetryOptions options = telemetry_with(row.variables);
    CHECK(options.traces.url == row.traces);
    CHECK(options.metrics.url == row.metrics);
  }
}

TEST_CASE("a variable that cannot be followed is named, without its value") {
  const auto options = telemetry_with({{"OTEL_EXPORTER_OTLP_TRACES_HEADERS", "a=b%0D%0AHost: c"},
                                       {"OTEL_TRACES_SAMPLER_ARG", "2"},
                                       {"OTEL_PROPAGATORS", "b3"}});
  CHECK(options.traces.headers.empty());
  CHECK(options.sampled_share == 1);
  CHECK(options.warnings ==
        std::vector<std::string>{
            "OTEL_EXPORTER_OTLP_TRACES_HEADERS is ignored: write it as name=value pairs with "
            "commas between.",
            "OTEL_TRACES_SAMPLER_ARG is ignored: give a number from 0 to 1.",
            "OTEL_PROPAGATORS has no effect here."});
  CHECK(telemetry_with({{"OTEL_TRACES_SAMPLER_ARG", ".25"}}).sampled_share == 0.25);
}

TEST_CASE("a duration on a bound falls in the bucket below it") {
  net::DurationSeries series;
  for (const double seconds : {0.01, 0.011, 301.0})
    series.add(std::chrono::duration<double>(seconds));
  CHECK(series.counts == decltype(series.counts){1, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1});
}

}  // namespace
}  // namespace vc
