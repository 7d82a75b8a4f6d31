// Tests sixteen bytes at a time, on any processor that has vectors.
#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>

#if defined(__SSE2__)
#include <emmintrin.h>
#endif

namespace vc::notes {

static_assert(std::endian::native == std::endian::little);

// Signed, so that the bytes of characters beyond ASCII are the negative ones.
using ByteVector = signed char __attribute__((vector_size(16)));

inline constexpr std::size_t kMaskBytes = 64;

inline ByteVector load_bytes(const char* from) {
  ByteVector bytes;
  std::memcpy(&bytes, from, sizeof bytes);
  return bytes;
}

// The top bit of each byte, the first byte's lowest.
inline std::uint64_t top_bits(ByteVector bytes) {
#if defined(__SSE2__)
  return static_cast<std::uint32_t>(_mm_movemask_epi8(std::bit_cast<__m128i>(bytes)));
#else
  const auto gather = [](std::uint64_t half) {
    return (half & 0x8080808080808080) * 0x0002040810204081 >> 56;
  };
  const auto halves = std::bit_cast<std::array<std::uint64_t, 2> >(bytes);
  return gather(halves[0]) | gather(halves[1]) << 8;
#endif
}

// One bit for each of the kMaskBytes bytes at `from`: the top bit of what `test` makes of it.
template <typename Test>
std::uint64_t byte_mask(const char* from, Test test) {
  return top_bits(test(load_bytes(from))) | top_bits(test(load_bytes(from + 16))) << 16 |
         top_bits(test(load_bytes(from + 32))) << 32 | top_bits(test(load_bytes(from + 48))) << 48;
}

inline ByteVector bytes_between(ByteVector bytes, signed char first, signed char last) {
  return (bytes >= first) & (bytes <= last);
}

}  // namespace vc::notes
