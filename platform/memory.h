#pragma once

#include <cstddef>
#include <string_view>

namespace vc::platform {

// An allocator may keep what a large build or merge has freed, unless asked.
void return_freed_memory();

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
  static void map_blocks_from(int bytes);
};

// As string_view::find, which is quadratic when a caller chooses both strings; this is not.
std::size_t find_linear(std::string_view text, std::string_view part, std::size_t from = 0);

}  // namespace vc::platform
