#include "src/cli/settings/telemetry.h"

#include <fmt/core.h>

#include <algorithm>
#include <optional>

#include "base/json.h"
#include "base/text/codec.h"
#include "src/cli/settings/load.h"
#include "src/cli/settings/values.h"
#include "src/version.h"

namespace vc::cli {
namespace {

// The OTEL_* variables, by the rest of their names. Each is read once, so what remains is unknown.
class OtelVariables {
 public:
  struct Given {
    std::string name;
    std::string value;
  };

  OtelVariables(const NamedValues& variables, std::vector<std::string>& warnings)
      : warnings_(warnings) {
    for (const auto& [name, value] : variables) {
      if (name.starts_with("OTEL_") && !is_unset(value)) unread_.emplace(name, trim(value));
    }
  }

  std::optional<Given> take(std::string_view rest) {
    auto entry = unread_.extract("OTEL_" + std::string(rest));
    if (!entry) return std::nullopt;
    return Given{std::move(entry.key()), std::move(entry.mapped())};
  }

  void warn(const Given& given, std::string_view why) {
    warnings_.push_back(fmt::format("{} {}", given.name, why));
  }

  void warn_of_unread() {
    for (const auto& [name, value] : unread_) warn({name}, "has no effect here.");
  }

 private:
  NamedValues unread_;
  std::vector<std::string>& warnings_;
};

using GivenOtel = std::optional<OtelVariables::Given>;

// "a=1,b=x%20y". Empty unless all of it can be read.
NamedValues read_otel_pairs(OtelVariables& variables, const GivenOtel& given) {
  NamedValues pairs;
  if (!given) return pairs;
  for (const std::string_view item : split(given->value, ",")) {
    if (trim(item).empty()) continue;
    const std::size_t equals = item.find('=');
    const std::string name(trim(item.substr(0, equals)));
    const std::string value = percent_decode(trim(item.substr(equals + 1)));
    const auto is_control = [](unsigned char byte) { return byte < ' '; };
    if (equals == std::string_view::npos || name.empty() || contains(name, ":") ||
        std::ranges::any_of(name + value, is_control)) {
      variables.warn(*given, "is ignored: write it as name=value pairs with commas between.");
      return {};
    }
    pairs[name] = value;
  }
  return pairs;
}

void read_otel_duration(OtelVariables& variables, const GivenOtel& given,
                        std::chrono::milliseconds& duration) {
  if (!given) return;
  const Result<std::int64_t> number = read_integer(given->value, 1, INT32_MAX);
  if (!number) return variables.warn(*given, "is ignored: give milliseconds, from 1.");
  duration = std::chrono::milliseconds(*number);
}

struct ExporterVariables {
  GivenOtel endpoint;
  GivenOtel protocol;
  GivenOtel headers;
  GivenOtel timeout;
};

ExporterVariables take_exporter_variables(OtelVariables& variables, std::string_view signal) {
  const auto take = [&](std::string_view option) {
    return variables.take(fmt::format("EXPORTER_OTLP_{}{}", signal, option));
  };
  return {take("ENDPOINT"), take("PROTOCOL"), take("HEADERS"), take("TIMEOUT")};
}

// `signal` is "traces" or "metrics". Its own variables come before the `shared` ones.
void read_otlp_target(OtelVariables& variables, std::string_view signal,
                      const ExporterVariables& own, const ExporterVariables& shared,
                      config::OtlpTarget& target) {
  const auto either = [&](GivenOtel ExporterVariables::* option) {
    return own.*option ? own.*option : shared.*option;
  };
  for (const auto& [name, value] :
       read_otel_pairs(variables, either(&ExporterVariables::headers))) {
    target.headers.push_back(name + ": " + value);
  }
  read_otel_duration(variables, either(&ExporterVariables::timeout), target.timeout);

  // A collector takes JSON on the port where it takes protobuf, but not on that for gRPC.
  const GivenOtel protocol = either(&ExporterVariables::protocol);
  if (protocol && !ascii_lower(protocol->value).starts_with("http/")) {
    return variables.warn(*protocol, fmt::format("stops the {}: they are sent only over HTTP. Set "
                                                 "it to http/json, with the collector's HTTP port.",
                                                 signal));
  }
  const GivenOtel endpoint = either(&ExporterVariables::endpoint);
  if (!endpoint) return;
  if (!read_url(endpoint->value, target.url)) {
    return variables.warn(
        *endpoint, fmt::format("stops the {}: give an http:// or https:// address.", signal));
  }
  if (!own.endpoint) {
    target.url += fmt::format("{}v1/{}", target.url.ends_with('/') ? "" : "/", signal);
  }
}

void read_otlp_targets(OtelVariables& variables, config::TelemetryOptions& options) {
  ExporterVariables shared = take_exporter_variables(variables, "");
  const ExporterVariables traces = take_exporter_variables(variables, "TRACES_");
  const ExporterVariables metrics = take_exporter_variables(variables, "METRICS_");
  // Whoever names only a store for traces has nothing at the usual address.
  if (!shared.endpoint && !traces.endpoint && !metrics.endpoint) {
    shared.endpoint = {.value = "http://localhost:4318"};
  }
  read_otlp_target(variables, "traces", traces, shared, options.traces);
  read_otlp_target(variables, "metrics", metrics, shared, options.metrics);
  read_otel_duration(variables, variables.take("BSP_SCHEDULE_DELAY"), options.traces.interval);
  read_otel_duration(variables, variables.take("METRIC_EXPORT_INTERVAL"), options.metrics.interval);
  for (const auto& [name, target] : {std::pair("TRACES_EXPORTER", &options.traces),
                                     std::pair("METRICS_EXPORTER", &options.metrics)}) {
    const GivenOtel exporters = variables.take(name);
    if (exporters && !contains(ascii_lower(exporters->value), "otlp")) target->url.clear();
  }
}

void read_otel_sampler(OtelVariables& variables, config::TelemetryOptions& options) {
  constexpr std::string_view kParentBased = "parentbased_";
  const GivenOtel sampler = variables.take("TRACES_SAMPLER");
  const GivenOtel argument = variables.take("TRACES_SAMPLER_ARG");
  // obsidian-mcp-server takes the argument alone for a share.
  std::string kind = sampler ? ascii_lower(sampler->value) : "parentbased_traceidratio";
  const bool follows_parent = kind.starts_with(kParentBased);
  if (follows_parent) kind.erase(0, kParentBased.size());
  if (kind != "always_on" && kind != "always_off" && kind != "traceidratio") {
    return variables.warn(*sampler, "is ignored: use always_on, always_off or traceidratio.");
  }
  options.follows_parent = follows_parent;
  if (kind == "always_off") options.sampled_share = 0;
  if (kind != "traceidratio" || !argument) return;
  const std::string_view zero = argument->value.starts_with('.') ? "0" : "";
  const Json share = parse_json(fmt::format("{}{}", zero, argument->value)).value_or({});
  if (!share.is_number() || share < 0 || share > 1) {
    return variables.warn(*argument, "is ignored: give a number from 0 to 1.");
  }
  options.sampled_share = share.get<double>();
}

void read_otel_resource(OtelVariables& variables, config::TelemetryOptions& options) {
  options.resource = {{"service.name", "vaultcarver"}, {"service.version", std::string(kVersion)}};
  for (auto& [name, value] : read_otel_pairs(variables, variables.take("RESOURCE_ATTRIBUTES"))) {
    options.resource[name] = std::move(value);
  }
  if (const GivenOtel name = variables.take("SERVICE_NAME")) {
    options.resource["service.name"] = name->value;
  }
  if (const GivenOtel version = variables.take("SERVICE_VERSION")) {
    options.resource["service.version"] = version->value;
  }
}

}  // namespace

void read_telemetry_variables(const NamedValues& variables, config::TelemetryOptions& options) {
  OtelVariables otel(variables, options.warnings);
  otel.take("ENABLED");
  const GivenOtel disabled = otel.take("SDK_DISABLED");
  if (disabled && equals_ignoring_ascii_case(disabled->value, "true")) options.enabled = false;
  if (!options.enabled) return;
  read_otlp_targets(otel, options);
  read_otel_sampler(otel, options);
  read_otel_resource(otel, options);
  otel.warn_of_unread();
}

}  // namespace vc::cli
