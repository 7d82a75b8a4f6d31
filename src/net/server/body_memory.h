#pragma once

#include <cstddef>

#include "base/limits.h"

namespace vc::net {

// One request's share of the memory that the process allows all large bodies together.
class BodyMemory {
 public:
  // Bodies up to this size need no share, so that large ones never lock ordinary calls out.
  static constexpr std::size_t kFreeBytes = limits::kMiB / 4;

  BodyMemory() = default;
  BodyMemory(const BodyMemory&) = delete;
  BodyMemory& operator=(const BodyMemory&) = delete;
  ~BodyMemory() { keep_only(0); }

  // Waits some seconds for its turn. Asked once, for all that may be needed, so that no two
  // requests wait for each other.
  bool reserve(std::size_t bytes);
  void keep_only(std::size_t bytes);
  bool empty() const { return held_ == 0; }

 private:
  std::size_t held_ = 0;
};

}  // namespace vc::net
