#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace vc {

// Times are milliseconds since the epoch.
std::int64_t now_ms();

// "2026-03-09T14:05:07.250Z"
std::string iso_time(std::int64_t time_ms);

// In this machine's time zone, by a strftime format.
std::string local_time(std::int64_t time_ms, const char* format);

// Whether it starts with YYYY-MM-DD. Such texts sort by time.
bool starts_with_date(std::string_view text);

}  // namespace vc
