#include "notes/index/words/words.h"

#include <algorithm>

#include "base/text/unicode.h"
#include "notes/index/words/byte_masks.h"
#include "notes/index/words/characters.h"

namespace vc::notes {
namespace {

bool is_counted_alone(char32_t code_point) {
  return (code_point >= 0x4E00 && code_point <= 0x9FFF) ||
         (code_point >= 0x3040 && code_point <= 0x30FF) ||
         (code_point >= 0xAC00 && code_point <= 0xD7AF);
}

// `padded` is a FoldedText's.
std::size_t next_byte_beyond_ascii(std::string_view padded, std::size_t from) {
  for (; from < padded.size(); from += sizeof(ByteVector)) {
    const std::uint64_t beyond = top_bits(load_bytes(padded.data() + from));
    if (beyond != 0) return from + std::countr_zero(beyond);
  }
  return padded.size();
}

}  // namespace

void Terms::assign(const FoldedText& folded) {
  const std::string_view text = folded.text();
  words_.clear();
  pairs_.clear();

  // First the runs of bytes that may belong to a word, found without a branch for each byte.
  std::size_t edge_count = 0;
  std::uint64_t carry = 0;
  for (std::size_t block = 0; !text.empty() && block <= text.size(); block += kMaskBytes) {
    if (edges_.size() < edge_count + kMaskBytes) edges_.resize(2 * (edge_count + kMaskBytes));
    const std::uint64_t high = byte_mask(text.data() + block, [](ByteVector all) { return all; });
    const std::uint64_t inside =
        high | byte_mask(text.data() + block, [](ByteVector bytes) {
          return bytes_between(bytes, 'a', 'z') | bytes_between(bytes, '0', '9');
        });
    for (std::uint64_t edges = inside ^ (inside << 1 | carry); edges != 0; edges &= edges - 1) {
      edges_[edge_count++] = block + std::countr_zero(edges);
    }
    carry = inside >> (kMaskBytes - 1);
  }

  // Most runs are ASCII words; the others hold the next byte beyond ASCII.
  words_.reserve(edge_count / 2);
  std::size_t beyond_ascii = next_byte_beyond_ascii(text, 0);
  for (std::size_t edge = 0; edge < edge_count; edge += 2) {
    const Term run{edges_[edge], edges_[edge + 1]};
    if (run.end <= beyond_ascii) {
      words_.push_back(run);
    } else {
      split_beyond_ascii(text, run);
      beyond_ascii = next_byte_beyond_ascii(text, run.end);
    }
  }
}

void Terms::split_beyond_ascii(std::string_view text, Term run) {
  CharacterClass previous = CharacterClass::separator;
  for (std::uint32_t begin = run.begin; begin < run.end;) {
    const Utf8Char character = decode_utf8(text, begin);
    const auto end = static_cast<std::uint32_t>(begin + character.size);
    const CharacterClass current = character_rule(character.code_point).character_class;
    if (current == CharacterClass::unspaced) {
      if (previous == current) pairs_.back().end = end;
      pairs_.push_back({begin, end});
    } else if (current == CharacterClass::word) {
      if (previous != current) words_.push_back({begin, end});
      words_.back().end = end;
    }
    previous = current;
    begin = end;
  }
}

std::size_t count_word_units(std::string_view text) {
  std::size_t units = 0;
  std::uint64_t carry = 0;
  std::array<char, kMaskBytes> last_block{};
  for (std::size_t block = 0; block < text.size(); block += kMaskBytes) {
    const char* from = text.data() + block;
    if (text.size() - block < kMaskBytes) {
      text.copy(last_block.data(), kMaskBytes, block);
      from = last_block.data();
    }
    const std::uint64_t inside = byte_mask(from, [](ByteVector bytes) {
      return bytes_between(bytes | ('a' - 'A'), 'a', 'z') | bytes_between(bytes, '0', '9') |
             (bytes == '_');
    });
    units += std::popcount(inside & ~(inside << 1 | carry));
    carry = inside >> (kMaskBytes - 1);

    std::uint64_t leads =
        byte_mask(from, [](ByteVector bytes) { return bytes_between(bytes, '\xE3', '\xED'); });
    for (; leads != 0; leads &= leads - 1) {
      units += is_counted_alone(decode_utf8(text, block + std::countr_zero(leads)).code_point);
    }
  }
  return units;
}

}  // namespace vc::notes
