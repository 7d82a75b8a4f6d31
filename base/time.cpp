#include "base/time.h"

#include <fmt/chrono.h>

#include <algorithm>
#include <array>
#include <chrono>
#include <ctime>

#include "base/text/strings.h"

namespace vc {
namespace {

using std::chrono::milliseconds;
using std::chrono::seconds;

// Not by `gmtime`, which on Windows knows no time before 1970.
std::tm utc_parts(std::int64_t time_ms) {
  const std::chrono::sys_time<milliseconds> time{milliseconds(time_ms)};
  const auto day = std::chrono::floor<std::chrono::days>(time);
  const std::chrono::year_month_day date(day);
  const std::chrono::hh_mm_ss clock(time - day);
  return {.tm_sec = static_cast<int>(clock.seconds().count()),
          .tm_min = static_cast<int>(clock.minutes().count()),
          .tm_hour = static_cast<int>(clock.hours().count()),
          .tm_mday = static_cast<int>(static_cast<unsigned>(date.day())),
          .tm_mon = static_cast<int>(static_cast<unsigned>(date.month())) - 1,
          .tm_year = static_cast<int>(date.year()) - 1900};
}

std::tm local_parts(std::int64_t time_ms) {
  try {
    return fmt::localtime(std::chrono::floor<seconds>(milliseconds(time_ms)).count());
  } catch (const fmt::format_error&) {
    return utc_parts(time_ms);
  }
}

std::string formatted_time(const std::tm& parts, const char* format) {
  std::array<char, 128> text{};
  return {text.data(), std::strftime(text.data(), text.size(), format, &parts)};
}

}  // namespace

std::int64_t now_ms() {
  return std::chrono::floor<milliseconds>(std::chrono::system_clock::now().time_since_epoch())
      .count();
}

std::string iso_time(std::int64_t time_ms) {
  return fmt::format("{}.{:03}Z", formatted_time(utc_parts(time_ms), "%Y-%m-%dT%H:%M:%S"),
                     (time_ms % 1000 + 1000) % 1000);
}

std::string local_time(std::int64_t time_ms, const char* format) {
  return formatted_time(local_parts(time_ms), format);
}

bool starts_with_date(std::string_view text) {
  constexpr std::string_view kShape = "0000-00-00";
  return std::ranges::equal(text.substr(0, kShape.size()), kShape, [](char given, char shape) {
    return shape == '0' ? is_digit(given) : given == shape;
  });
}

}  // namespace vc
