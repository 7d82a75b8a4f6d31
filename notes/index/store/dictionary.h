// Distinct strings, numbered from 0 and stored end to end, so that one pass finds every term that
// holds a substring.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "notes/index/store/image.h"
#include "notes/index/store/trigram_filter.h"

namespace vc::notes {

using TermId = std::uint32_t;

// A term made ready for look-up. Most are so short that two integers hold them whole.
class TermKey {
 public:
  static constexpr std::size_t kHeadBytes = 16;

  TermKey() = default;
  explicit TermKey(std::string_view text);

  // Quicker, for a term from whose start kHeadBytes may be read, as in a FoldedText.
  static TermKey from_padded(std::string_view text) { return {text, head_of(text)}; }

  std::string_view text() const { return text_; }
  std::uint32_t hash() const { return hash_; }

  bool equals_padded(std::string_view other) const {
    const Head head = head_of(other);
    return ((head[0] ^ head_[0]) | (head[1] ^ head_[1]) | (other.size() ^ text_.size())) == 0 &&
           (other.size() <= kHeadBytes || other == text_);
  }

 private:
  using Head = std::array<std::uint64_t, 2>;

  TermKey(std::string_view text, Head head) : text_(text), head_(head) {
    std::uint64_t mixed = head[0] * 0x9E3779B97F4A7C15 + head[1] * 0xC2B2AE3D27D4EB4F;
    if (text.size() > kHeadBytes) mixed += std::hash<std::string_view>()(text.substr(kHeadBytes));
    hash_ = (mixed ^ mixed >> 32) * 0xD6E8FEB86659FD93 >> 32;
  }

  static Head head_of(std::string_view padded) {
    static constexpr std::array<std::uint64_t, 4> kOnesThenZeros{~0ULL, ~0ULL, 0, 0};
    Head head;
    Head mask;
    std::memcpy(head.data(), padded.data(), kHeadBytes);
    std::memcpy(mask.data(),
                reinterpret_cast<const char*>(kOnesThenZeros.data()) + kHeadBytes -
                    std::min(padded.size(), kHeadBytes),
                kHeadBytes);
    return {head[0] & mask[0], head[1] & mask[1]};
  }

  std::string_view text_;
  Head head_{};
  std::uint32_t hash_ = 0;
};

// Where in a term a substring must lie.
struct Anchors {
  bool at_start = false;
  bool at_end = false;
};

// Its const functions may be called from any number of threads.
class Dictionary {
 public:
  Dictionary() = default;
  explicit Dictionary(ImageReader& image);
  void write_to(ImageWriter& image) const;

  std::size_t size() const { return starts_.size() - 1; }

  std::string_view term(TermId id) const {
    return {&text_[starts_[id]], starts_[id + 1] - starts_[id] - 1};
  }

  std::optional<TermId> find(const TermKey& key) const;

  // The term's number; a new term gets the next one.
  TermId intern(const TermKey& key) {
    const std::size_t slot = slot_for(key);
    return slots_[slot].id != kNoTerm ? slots_[slot].id : insert(key, slot);
  }

  // Starts fetching the memory that look-ups of these keys will need.
  void prefetch(std::span<const TermKey> keys) const;

  // The terms that hold `part`, once for each occurrence. Neither may hold a zero byte.
  std::vector<TermId> holding(std::string_view part, Anchors anchors) const;

  // After the last new term.
  void seal();

 private:
  static constexpr TermId kNoTerm = ~TermId{0};

  struct Slot {
    std::uint32_t hash;
    TermId id;
  };
  static constexpr Slot kFreeSlot{0, kNoTerm};

  // The slot that holds the key, or else the free one where it belongs.
  std::size_t slot_for(const TermKey& key) const {
    const std::size_t last = slots_.size() - 1;
    for (std::size_t at = key.hash() & last;; at = (at + 1) & last) {
      const Slot slot = slots_[at];
      if (slot.id == kNoTerm || (slot.hash == key.hash() && key.equals_padded(term(slot.id)))) {
        return at;
      }
    }
  }

  TermId insert(const TermKey& key, std::size_t slot);
  void grow();
  std::string_view all_terms() const { return {text_.items().data(), starts_.back()}; }

  // A zero byte before and after each term, and padding at the end.
  StoredArray<char> text_{std::vector<char>(1 + TermKey::kHeadBytes)};
  StoredArray<std::uint32_t> starts_{std::vector<std::uint32_t>{1}};
  StoredArray<Slot> slots_{std::vector<Slot>(4, kFreeSlot)};  // open addressing; a power of two
  TrigramFilter trigrams_;
};

}  // namespace vc::notes
