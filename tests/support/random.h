#pragma once

#include <cstddef>
#include <cstdint>
#include <iterator>

namespace vc::testing {

// For property tests: a seed gives the same draws with any compiler (SplitMix64).
class Random {
 public:
  explicit Random(std::uint64_t seed) : state_(seed) {}

  std::size_t below(std::size_t bound) {
    std::uint64_t bits = state_ += 0x9e3779b97f4a7c15;
    bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9;
    bits = (bits ^ (bits >> 27)) * 0x94d049bb133111eb;
    return (bits ^ (bits >> 31)) % bound;
  }

  bool one_in(std::size_t odds) { return below(odds) == 0; }

  template <typename Items>
  const auto& pick(const Items& items) {
    return *std::next(std::begin(items), static_cast<std::ptrdiff_t>(below(std::size(items))));
  }

 private:
  std::uint64_t state_;
};

}  // namespace vc::testing
