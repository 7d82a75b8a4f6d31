#pragma once

#include <cstdint>

#include "base/error.h"

namespace vc {

// What mends an error, where that takes a tool. Each profile has other tools, so the words are
// chosen in src/.
enum class Remedy : std::uint8_t {
  none,
};

}  // namespace vc
