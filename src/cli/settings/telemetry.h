#pragma once

#include "src/cli/settings/environment.h"
#include "src/config/telemetry_options.h"

namespace vc::cli {

// Completes `options`, of which only `enabled` is set. Other programs read the same variables, so
// a value that we cannot follow gives a warning and stops nothing. No warning repeats a value.
void read_telemetry_variables(const NamedValues& variables, config::TelemetryOptions& options);

}  // namespace vc::cli
