#pragma once

// Windows counts time in ticks of 100 ns since 1601.

#include <algorithm>
#include <cstdint>

namespace vc::platform {

inline constexpr std::int64_t kTicksAt1970 = 116'444'736'000'000'000;

constexpr std::int64_t nanoseconds_from(std::int64_t ticks) {
  // A file may carry any date, but only these years fit in 64 bits of nanoseconds.
  constexpr std::int64_t kSpan = 90'000'000'000'000'000;
  return (std::clamp(ticks, kTicksAt1970 - kSpan, kTicksAt1970 + kSpan) - kTicksAt1970) * 100;
}

constexpr std::int64_t ticks_from(std::int64_t milliseconds) {
  return kTicksAt1970 + (milliseconds * 10'000);
}

}  // namespace vc::platform
