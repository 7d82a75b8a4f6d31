#include "notes/index/words/substring.h"

#include <cstring>

#include "notes/index/words/byte_masks.h"
#include "platform/memory.h"

namespace vc::notes {

std::size_t find_substring(std::string_view text, std::string_view part, std::size_t from) {
  // Past this length, comparing at every likely place could cost more than a linear search.
  constexpr std::size_t kLongestForVectors = 64;
  if (from > text.size()) return std::string_view::npos;
  if (part.empty()) return from;

  if (part.size() <= kLongestForVectors) {
    const std::size_t middle = part.size() / 2;
    const std::size_t last = part.size() - 1;
    for (; from + last + sizeof(ByteVector) <= text.size(); from += sizeof(ByteVector)) {
      const char* const block = text.data() + from;
      const auto agrees_at = [&](std::size_t offset) {
        return load_bytes(block + offset) == static_cast<signed char>(part[offset]);
      };
      for (std::uint64_t likely = top_bits(agrees_at(0) & agrees_at(middle) & agrees_at(last));
           likely != 0; likely &= likely - 1) {
        const auto offset = static_cast<std::size_t>(std::countr_zero(likely));
        if (std::memcmp(block + offset, part.data(), part.size()) == 0) return from + offset;
      }
    }
  }
  return platform::find_linear(text, part, from);
}

}  // namespace vc::notes
