#include "notes/index/store/dictionary.h"

#include <limits>
#include <stdexcept>

#include "notes/index/words/substring.h"

namespace vc::notes {

TermKey::TermKey(std::string_view text) {
  Head head{};
  text.copy(reinterpret_cast<char*>(head.data()), kHeadBytes);
  *this = TermKey(text, head);
}

Dictionary::Dictionary(ImageReader& image)
    : text_(image), starts_(image), slots_(image), trigrams_(image) {}

void Dictionary::write_to(ImageWriter& image) const {
  image.add(text_.items());
  image.add(starts_.items());
  image.add(slots_.items());
  trigrams_.write_to(image);
}

std::optional<TermId> Dictionary::find(const TermKey& key) const {
  const TermId id = slots_[slot_for(key)].id;
  return id == kNoTerm ? std::nullopt : std::optional(id);
}

// A look-up reads three arrays, each at a place that the one before gives. Step by step for all
// keys, the waits overlap.
void Dictionary::prefetch(std::span<const TermKey> keys) const {
  const auto home_of = [&](const TermKey& key) {
    return &slots_[key.hash() & (slots_.size() - 1)];
  };
  const auto start_of = [&](const TermKey& key) {
    return &starts_[std::min<std::size_t>(home_of(key)->id, size())];
  };
  for (const TermKey& key : keys) __builtin_prefetch(home_of(key));
  for (const TermKey& key : keys) __builtin_prefetch(start_of(key));
  for (const TermKey& key : keys) __builtin_prefetch(&text_[*start_of(key)]);
}

TermId Dictionary::insert(const TermKey& key, std::size_t slot) {
  const auto id = static_cast<TermId>(size());
  const std::size_t start = starts_.back();
  const std::size_t next_start = start + key.text().size() + 1;
  if (next_start > std::numeric_limits<std::uint32_t>::max()) {
    throw std::length_error("The vault's vocabulary is larger than 4 GiB.");
  }
  if (text_.size() < next_start + TermKey::kHeadBytes) {
    text_.resize(next_start + TermKey::kHeadBytes + std::min<std::size_t>(next_start, 4096));
  }
  key.text().copy(&text_.writable(start), key.text().size());
  starts_.push_back(next_start);
  slots_.writable(slot) = {key.hash(), id};
  if (size() * 4 > slots_.size() * 3) grow();
  return id;
}

void Dictionary::grow() {
  std::vector<Slot> larger(slots_.size() * 2, kFreeSlot);
  const std::size_t last = larger.size() - 1;
  for (const Slot slot : slots_.items()) {
    if (slot.id == kNoTerm) continue;
    std::size_t at = slot.hash & last;
    while (larger[at].id != kNoTerm) at = (at + 1) & last;
    larger[at] = slot;
  }
  slots_ = StoredArray(std::move(larger));
}

std::vector<TermId> Dictionary::holding(std::string_view part, Anchors anchors) const {
  std::vector<TermId> ids;
  if (anchors.at_start && anchors.at_end) {
    if (const auto id = find(TermKey(part))) ids.push_back(*id);
    return ids;
  }
  const std::size_t lead = anchors.at_start ? 1 : 0;
  const std::string pattern =
      std::string(lead, '\0').append(part).append(anchors.at_end ? 1 : 0, '\0');
  const std::span<const std::uint32_t> starts = starts_.items();
  auto next_start = starts.begin();
  std::size_t from = 0;
  for (const Range possible : trigrams_.possible_starts(pattern)) {
    const std::string_view terms = all_terms().substr(0, possible.end + pattern.size() - 1);
    from = std::max(from, possible.begin);
    for (std::size_t at = 0; (at = find_substring(terms, pattern, from)) != std::string_view::npos;
         from = at + part.size()) {
      next_start = std::upper_bound(next_start, starts.end(), at + lead);
      ids.push_back(next_start - starts.begin() - 1);
    }
  }
  return ids;
}

void Dictionary::seal() {
  text_.resize(starts_.back() + TermKey::kHeadBytes);
  text_.shrink_to_fit();
  starts_.shrink_to_fit();
  trigrams_ = TrigramFilter(all_terms());
}

}  // namespace vc::notes
