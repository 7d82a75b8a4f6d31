// This machine's time zone.
#pragma once

#include <chrono>
#include <cstdint>

namespace vc {

// What a clock on the wall shows.
using WallTime = std::chrono::local_time<std::chrono::milliseconds>;

// `time_ms` counts from the epoch.
WallTime wall_time(std::int64_t time_ms);

// The reverse. A time that the clock shows twice is the earlier, and one that it skips moves on by
// the length of the gap.
std::int64_t epoch_ms(WallTime time);

}  // namespace vc
