#pragma once

#include <cstdlib>

#if defined(__GLIBC__)
#include <malloc.h>
#endif

namespace vc::notes {

// glibc keeps what a large build or merge has freed, unless asked.
inline void return_freed_memory() {
#if defined(__GLIBC__)
  malloc_trim(0);
#endif
}

// While one lives, large blocks come straight from the system and go straight back. A build grows
// its tables by doubling, and the blocks that they outgrow would otherwise stay as holes. Searches
// are quicker with blocks that are reused.
class LeanAllocation {
 public:
  LeanAllocation() { map_blocks_from(128 << 10); }
  LeanAllocation(const LeanAllocation&) = delete;
  LeanAllocation& operator=(const LeanAllocation&) = delete;
  ~LeanAllocation() { map_blocks_from(8 << 20); }

 private:
  static void map_blocks_from([[maybe_unused]] int bytes) {
#if defined(__GLIBC__)
    mallopt(M_MMAP_THRESHOLD, bytes);
    mallopt(M_TRIM_THRESHOLD, 2 * bytes);
#endif
  }
};

}  // namespace vc::notes
