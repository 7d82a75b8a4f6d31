#pragma once

#include <chrono>

namespace vc::bench {

template <typename Work>
double milliseconds_for(Work work) {
  const auto start = std::chrono::steady_clock::now();
  work();
  return std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start)
      .count();
}

}  // namespace vc::bench
