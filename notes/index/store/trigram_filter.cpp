#include "notes/index/store/trigram_filter.h"

#include <algorithm>
#include <bit>
#include <limits>

namespace vc::notes {
namespace {

constexpr std::size_t kFilterBlockBytes = 512;
constexpr std::size_t kBlocksInGroup = 64;
constexpr std::size_t kFilterGroupBytes = kFilterBlockBytes * kBlocksInGroup;
constexpr unsigned kTrigramHashBits = 11;
constexpr std::size_t kTrigramHashes = std::size_t{1} << kTrigramHashBits;
// A substring is judged by this much of its start, so a block covers as much of the next.
constexpr std::size_t kJudgedBytes = 16;

template <typename Visit>
void for_each_trigram_hash(std::string_view text, Visit visit) {
  std::uint32_t window = 0;
  for (std::size_t at = 0; at < text.size(); ++at) {
    window = (window | static_cast<std::uint8_t>(text[at])) << 8;
    if (at >= 2) visit(window * 0x9E3779B1U >> (32 - kTrigramHashBits));
  }
}

}  // namespace

TrigramFilter::TrigramFilter(std::string_view text) {
  if (text.size() < kFilterGroupBytes) return;
  bits_.resize((text.size() + kFilterGroupBytes - 1) / kFilterGroupBytes * kTrigramHashes);
  for (std::size_t block = 0; block * kFilterBlockBytes < text.size(); ++block) {
    std::uint64_t* const group = &bits_.writable(block / kBlocksInGroup * kTrigramHashes);
    const std::uint64_t bit = std::uint64_t{1} << block % kBlocksInGroup;
    for_each_trigram_hash(text.substr(block * kFilterBlockBytes, kFilterBlockBytes + kJudgedBytes),
                          [&](std::uint32_t hash) { group[hash] |= bit; });
  }
}

std::vector<Range> TrigramFilter::possible_starts(std::string_view part) const {
  std::vector<std::uint32_t> hashes;
  for_each_trigram_hash(part.substr(0, kJudgedBytes),
                        [&](std::uint32_t hash) { hashes.push_back(hash); });
  // Each range is searched anew, which would multiply the cost of a very long substring.
  if (bits_.size() == 0 || hashes.empty() || part.size() > kFilterBlockBytes) {
    return {{0, std::numeric_limits<std::uint32_t>::max()}};
  }
  std::vector<Range> ranges;
  for (std::size_t group = 0; group * kTrigramHashes < bits_.size(); ++group) {
    std::uint64_t blocks = ~std::uint64_t{0};
    for (const std::uint32_t hash : hashes) blocks &= bits_[group * kTrigramHashes + hash];
    for (; blocks != 0; blocks &= blocks - 1) {
      const std::size_t begin =
          group * kFilterGroupBytes + std::countr_zero(blocks) * kFilterBlockBytes;
      if (ranges.empty() || ranges.back().end != begin) ranges.push_back({begin, begin});
      ranges.back().end += kFilterBlockBytes;
    }
  }
  return ranges;
}

}  // namespace vc::notes
