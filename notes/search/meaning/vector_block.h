// The vectors of some notes' passages, a byte for each number, as they lie in a file of the cache.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "notes/search/meaning/embedder.h"
#include "vault/cache/section.h"

namespace vc::notes {

// Vectors are filled up with zeros to a multiple of this, so that compilers vectorise their loops.
inline constexpr std::size_t kVectorLanes = 32;

constexpr std::size_t vector_width(std::size_t dimensions) {
  return (dimensions + kVectorLanes - 1) / kVectorLanes * kVectorLanes;
}

// Neither holds any text.
struct NoteRecord {
  std::uint64_t key;   // a hash of its name and text
  std::uint64_t name;  // of its name alone, which finds its vectors from before an edit
  std::uint32_t first_passage;
  std::uint32_t passages;
};

struct PassageRecord {
  std::uint64_t hash;  // of what was embedded
  float scale;         // brings its numbers to length 1
  std::uint32_t unused = 0;
};

struct NoteVectors {
  std::uint64_t key = 0;
  std::uint64_t name = 0;
  std::span<const PassageRecord> passages;
  std::span<const std::int8_t> numbers;  // of each passage in turn

  std::span<const std::int8_t> numbers_of(std::size_t passage) const {
    const std::size_t width = numbers.size() / passages.size();
    return numbers.subspan(passage * width, width);
  }
  // Points the way of the note as a whole.
  Embedding sum() const;
};

// Fills `numbers`, and gives their scale.
float quantise_vector(std::span<const float> vector, std::span<std::int8_t> numbers);

// A vector made ready to be compared with many.
class Probe {
 public:
  explicit Probe(std::span<const float> vector);

  float cosine(const NoteVectors& note, std::size_t passage) const;

 private:
  std::vector<std::int16_t> numbers_;
  float scale_;
};

// Immutable. Copies share the bytes.
class VectorBlock {
 public:
  // Of notes with one key, one is kept.
  static VectorBlock of_notes(std::vector<NoteVectors> notes, std::size_t width);
  static std::optional<VectorBlock> from_bytes(vault::CachedBytes bytes, std::size_t width);

  std::string_view bytes() const { return bytes_.bytes; }
  std::span<const NoteRecord> notes() const { return notes_; }  // by rising key
  NoteVectors vectors_of(const NoteRecord& note) const;

  // The cosine of the note's nearest passage. Quickest for one note after another, in order.
  float best_cosine(const Probe& probe, const NoteRecord& note) const;

 private:
  vault::CachedBytes bytes_;
  std::span<const NoteRecord> notes_;
  std::span<const PassageRecord> passages_;
  std::span<const std::int8_t> numbers_;
  std::size_t width_ = 0;
};

}  // namespace vc::notes
