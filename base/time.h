#pragma once

#include <cstdint>
#include <string>

namespace vc {

// Times are milliseconds since the epoch.
std::int64_t now_ms();

// "2026-03-09T14:05:07.250Z"
std::string iso_time(std::int64_t time_ms);

// In this machine's time zone, by a strftime format.
std::string local_time(std::int64_t time_ms, const char* format);

}  // namespace vc
