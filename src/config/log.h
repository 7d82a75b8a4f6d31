#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "base/result.h"

namespace vc::config {

enum class LogLevel : std::uint8_t { debug, info, warning, error, critical };

struct LogOptions {
  LogLevel level = LogLevel::info;
  std::string folder;  // for rotating files, besides standard error
};

// Call once, before any thread starts. Until then nothing is logged.
Result<void> start_logging(const LogOptions& options);

// One line on standard error; control characters are escaped. Never pass note text or a secret.
void log_line(LogLevel level, std::string_view message);

}  // namespace vc::config
