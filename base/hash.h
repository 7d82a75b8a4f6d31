#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

namespace vc {

// Digests are raw bytes unless the name says hex.
std::string sha256(std::string_view bytes);
std::string sha256_hex(std::string_view bytes);

// Takes the same time wherever the two differ.
bool secrets_equal(std::string_view a, std::string_view b);

// FNV-1a: quick, the same on every machine, and no defence against chosen input.
constexpr std::uint64_t stable_hash(std::string_view bytes,
                                    std::uint64_t seed = 0xcbf29ce484222325) {
  for (const char byte : bytes) seed = (seed ^ static_cast<unsigned char>(byte)) * 0x100000001b3;
  return seed;
}

}  // namespace vc
