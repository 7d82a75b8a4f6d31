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

std::string formatted_time(std::int64_t time_ms, std::tm (*split)(std::time_t),
                           const char* format) {
  const std::time_t whole = std::chrono::floor<seconds>(milliseconds(time_ms)).count();
  const std::tm parts = split(whole);
  std::array<char, 128> text{};
  return {text.data(), std::strftime(text.data(), text.size(), format, &parts)};
}

}  // namespace

std::int64_t now_ms() {
  return std::chrono::floor<milliseconds>(std::chrono::system_clock::now().time_since_epoch())
      .count();
}

std::string iso_time(std::int64_t time_ms) {
  return fmt::format("{}.{:03}Z", formatted_time(time_ms, fmt::gmtime, "%Y-%m-%dT%H:%M:%S"),
                     (time_ms % 1000 + 1000) % 1000);
}

std::string local_time(std::int64_t time_ms, const char* format) {
  return formatted_time(time_ms, fmt::localtime, format);
}

bool starts_with_date(std::string_view text) {
  constexpr std::string_view kShape = "0000-00-00";
  return std::ranges::equal(text.substr(0, kShape.size()), kShape, [](char given, char shape) {
    return shape == '0' ? is_digit(given) : given == shape;
  });
}

}  // namespace vc
