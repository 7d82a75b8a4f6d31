// Numbers in seven bits a byte, low bits first.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>

namespace vc::notes {

constexpr std::uint32_t varint_size(std::uint32_t value) {
  return 1U + (value >= 1U << 7) + (value >= 1U << 14) + (value >= 1U << 21) + (value >= 1U << 28);
}

// Gives the end of what it wrote.
inline char* write_varint(char* to, std::uint32_t value) {
  for (; value >= 0x80; value >>= 7) *to++ = static_cast<char>(value | 0x80);
  *to++ = static_cast<char>(value);
  return to;
}

inline void append_varint(std::string& bytes, std::uint32_t value) {
  for (; value >= 0x80; value >>= 7) bytes += static_cast<char>(value | 0x80);
  bytes += static_cast<char>(value);
}

// Advances `from`. Only for bytes that this program wrote.
inline std::uint32_t read_varint(const char*& from) {
  std::uint32_t value = 0;
  for (unsigned shift = 0;; shift += 7) {
    const auto byte = static_cast<std::uint8_t>(*from++);
    value |= static_cast<std::uint32_t>(byte & 0x7F) << shift;
    if (byte < 0x80) return value;
  }
}

}  // namespace vc::notes
