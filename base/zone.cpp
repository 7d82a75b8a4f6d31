#include "base/zone.h"

#include <ctime>

namespace vc {
namespace {

std::int64_t zone_offset_ms(std::int64_t time_ms) {
  namespace chrono = std::chrono;
  const auto utc = chrono::floor<chrono::seconds>(chrono::milliseconds(time_ms));
  const std::time_t whole = utc.count();
  std::tm parts{};
  if (localtime_r(&whole, &parts) == nullptr) return 0;
  const chrono::local_days day(chrono::year(parts.tm_year + 1900) / (parts.tm_mon + 1) /
                               parts.tm_mday);
  const auto shown = day.time_since_epoch() + chrono::hours(parts.tm_hour) +
                     chrono::minutes(parts.tm_min) + chrono::seconds(parts.tm_sec);
  return chrono::milliseconds(shown - utc).count();
}

}  // namespace

WallTime wall_time(std::int64_t time_ms) {
  return WallTime(std::chrono::milliseconds(time_ms + zone_offset_ms(time_ms)));
}

std::int64_t epoch_ms(WallTime time) {
  constexpr std::int64_t kDay = 86'400'000;
  const std::int64_t shown = time.time_since_epoch().count();
  const std::int64_t before = zone_offset_ms(shown - kDay);
  if (zone_offset_ms(shown - before) == before) return shown - before;
  const std::int64_t after = zone_offset_ms(shown + kDay);
  return shown - (zone_offset_ms(shown - after) == after ? after : before);
}

}  // namespace vc
