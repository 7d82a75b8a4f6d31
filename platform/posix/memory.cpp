#include "platform/memory.h"

#include <cstring>

#ifdef __GLIBC__
#include <malloc.h>
#endif

namespace vc::platform {

void return_freed_memory() {
#ifdef __GLIBC__
  ::malloc_trim(0);
#endif
}

void LeanAllocation::map_blocks_from([[maybe_unused]] int bytes) {
#ifdef __GLIBC__
  ::mallopt(M_MMAP_THRESHOLD, bytes);
  ::mallopt(M_TRIM_THRESHOLD, 2 * bytes);
#endif
}

std::size_t find_linear(std::string_view text, std::string_view part, std::size_t from) {
  if (from > text.size() || text.size() - from < part.size()) return std::string_view::npos;
  if (part.empty()) return from;
  const auto* found = static_cast<const char*>(
      ::memmem(text.data() + from, text.size() - from, part.data(), part.size()));
  return found == nullptr ? std::string_view::npos : static_cast<std::size_t>(found - text.data());
}

}  // namespace vc::platform
