#include "notes/search/meaning/vector_block.h"

#include <algorithm>
#include <cmath>
#include <cstring>
#include <memory>

namespace vc::notes {
namespace {

// The notes, the passages and the numbers follow it.
struct BlockHead {
  std::uint32_t notes = 0;
  std::uint32_t passages = 0;
};

template <typename Item>
void append_raw(std::string& bytes, std::span<const Item> items) {
  bytes.append(reinterpret_cast<const char*>(items.data()), items.size_bytes());
}

template <typename Item>
std::span<const Item> take_raw(std::string_view& bytes, std::size_t count) {
  const std::span items(reinterpret_cast<const Item*>(bytes.data()), count);
  bytes.remove_prefix(items.size_bytes());
  return items;
}

}  // namespace

Embedding NoteVectors::sum() const {
  Embedding total(numbers.size() / passages.size());
  for (std::size_t passage = 0; passage < passages.size(); ++passage) {
    for (std::size_t at = 0; at < total.size(); ++at) {
      total[at] += passages[passage].scale * static_cast<float>(numbers_of(passage)[at]);
    }
  }
  return total;
}

float quantise_vector(std::span<const float> vector, std::span<std::int8_t> numbers) {
  std::ranges::fill(numbers, 0);
  float largest = 0;
  for (const float number : vector) {
    if (!std::isfinite(number)) return 0;
    largest = std::max(largest, std::abs(number));
  }
  if (largest == 0) return 0;
  float squares = 0;
  for (std::size_t at = 0; at < vector.size(); ++at) {
    const float rounded = std::round(vector[at] / largest * INT8_MAX);
    numbers[at] = static_cast<std::int8_t>(rounded);
    squares += rounded * rounded;
  }
  return 1 / std::sqrt(squares);
}

Probe::Probe(std::span<const float> vector) {
  std::vector<std::int8_t> numbers(vector_width(vector.size()));
  scale_ = quantise_vector(vector, numbers);
  numbers_.assign(numbers.begin(), numbers.end());
}

float Probe::cosine(const NoteVectors& note, std::size_t passage) const {
  const std::int16_t* ours = numbers_.data();
  const std::int8_t* theirs = note.numbers.data() + passage * numbers_.size();
  const std::size_t width = numbers_.size() / kVectorLanes * kVectorLanes;
  std::int32_t sum = 0;
  for (std::size_t at = 0; at < width; ++at) sum += ours[at] * theirs[at];
  return static_cast<float>(sum) * scale_ * note.passages[passage].scale;
}

VectorBlock VectorBlock::of_notes(std::vector<NoteVectors> notes, std::size_t width) {
  std::ranges::sort(notes, {}, &NoteVectors::key);
  notes.erase(std::ranges::unique(notes, {}, &NoteVectors::key).begin(), notes.end());
  BlockHead head{.notes = static_cast<std::uint32_t>(notes.size())};
  std::vector<NoteRecord> records;
  for (const NoteVectors& note : notes) {
    const auto passages = static_cast<std::uint32_t>(note.passages.size());
    records.push_back({note.key, note.name, head.passages, passages});
    head.passages += passages;
  }
  const auto bytes = std::make_shared<std::string>();
  bytes->reserve(sizeof head + sizeof(NoteRecord) * head.notes +
                 (sizeof(PassageRecord) + width) * head.passages);
  append_raw<BlockHead>(*bytes, {&head, 1});
  append_raw<NoteRecord>(*bytes, records);
  for (const NoteVectors& note : notes) append_raw(*bytes, note.passages);
  for (const NoteVectors& note : notes) append_raw(*bytes, note.numbers);
  return from_bytes({*bytes, bytes}, width).value_or(VectorBlock());
}

std::optional<VectorBlock> VectorBlock::from_bytes(vault::CachedBytes bytes, std::size_t width) {
  std::string_view rest = bytes.bytes;
  if (rest.size() < sizeof(BlockHead)) return std::nullopt;
  const BlockHead head = take_raw<BlockHead>(rest, 1)[0];
  if (rest.size() !=
      sizeof(NoteRecord) * head.notes + (sizeof(PassageRecord) + width) * head.passages) {
    return std::nullopt;
  }
  VectorBlock block;
  block.bytes_ = std::move(bytes);
  block.notes_ = take_raw<NoteRecord>(rest, head.notes);
  block.passages_ = take_raw<PassageRecord>(rest, head.passages);
  block.numbers_ = take_raw<std::int8_t>(rest, rest.size());
  block.width_ = width;
  const bool is_sound = std::ranges::all_of(block.notes_, [&](const NoteRecord& note) {
    return note.passages > 0 && std::uint64_t{note.first_passage} + note.passages <= head.passages;
  });
  return is_sound ? std::optional(std::move(block)) : std::nullopt;
}

NoteVectors VectorBlock::vectors_of(const NoteRecord& note) const {
  return {note.key, note.name, passages_.subspan(note.first_passage, note.passages),
          numbers_.subspan(note.first_passage * width_, note.passages * width_)};
}

float VectorBlock::best_cosine(const Probe& probe, const NoteRecord& note) const {
  // The pass waits for memory, and a processor looks ahead by itself only within a page.
  constexpr std::size_t kBytesAhead = 4'096;
  constexpr std::size_t kCacheLine = 64;
  const NoteVectors vectors = vectors_of(note);
  float best = -1;
  for (std::size_t passage = 0; passage < note.passages; ++passage) {
    const std::size_t ahead = (note.first_passage + passage) * width_ + kBytesAhead;
    const std::size_t end = std::min(ahead + width_, numbers_.size());
    for (std::size_t at = ahead; at < end; at += kCacheLine) __builtin_prefetch(&numbers_[at]);
    best = std::max(best, probe.cosine(vectors, passage));
  }
  return best;
}

}  // namespace vc::notes
